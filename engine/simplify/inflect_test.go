package simplify

import (
	"strings"
	"testing"
)

func TestInflection(t *testing.T) {
	for verb, want := range map[string]string{
		"try": "tries tried tried trying", "stop": "stops stopped stopped stopping", "go": "goes went gone going",
		"die": "dies died died dying", "see": "sees saw seen seeing", "fix": "fixes fixed fixed fixing", "use": "uses used used using",
		"permit": "permits permitted permitted permitting", "limit": "limits limited limited limiting", "have": "has had had having",
		"quit": "quits quit quit quitting", "need": "needs needed needed needing", "give up": "gives up gave up given up giving up",
	} {
		var forms []string
		for _, tag := range []string{"VBZ", "VBD", "VBN", "VBG"} {
			forms = append(forms, conjugate(verb, tag))
		}
		if got := strings.Join(forms, " "); got != want {
			t.Errorf("%s gives %s", verb, got)
		}
	}
	for _, c := range [][2]string{
		{pluralize("city"), "cities"}, {pluralize("way"), "ways"}, {pluralize("person"), "people"}, {pluralize("living thing"), "living things"},
		{pluralize("human"), "humans"}, {compare("more", "big"), "bigger"}, {compare("most", "easy"), "easiest"}, {compare("more", "good"), "better"},
		{compare("most", "common"), "most common"}, {compare("more", "large"), "larger"}, {article("hour"), "an"}, {article("usual"), "a"},
		{article("unusual"), "an"}, {article("unimportant"), "an"}, {article("one"), "a"}, {article("MRI"), ""}, {article("8"), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
