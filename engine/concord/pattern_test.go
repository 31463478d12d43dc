package concord

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"lsdb/internal/testkit"
)

func lines(corpus Corpus, pattern string, options Options, show func(Line) string) (string, error) {
	var found []string
	err := Concordance(context.Background(), corpus, pattern, options, func(page []Line) error {
		for _, line := range page {
			found = append(found, show(line))
		}
		return nil
	})
	return strings.Join(found, " / "), err
}

func inContext(line Line) string {
	return fmt.Sprintf("%s<%s>%s", line.Before(), line.Hit(), line.After())
}

func sample() *memory {
	return corpusOf("I do+n’t know+, Al ; we can+not", "le chien du=de+le père a 10~000 ans+.", "Cats walk ; a cat walked * [ \"")
}

func TestPatterns(t *testing.T) {
	for pattern, want := range map[string]string{
		"don't":                            "I<don’t>know",
		"DO N'T":                           "I<don’t>know",
		"n't":                              "do<n’t>know",
		"don":                              "",
		"know,":                            "n’t<know,>Al",
		"know ,":                           "n’t<know,>Al",
		",al":                              "",
		"al we":                            "",
		"we":                               "Al<we>can",
		"cannot":                           "we<cannot>",
		"du":                               "chien<du>père",
		"de le":                            "chien<du>père",
		"chien du pe\u0300re":              "le<chien du père>a",
		"de":                               "chien<de>le",
		"le père":                          "de<le père>a",
		"a 10 000 ans.":                    "père<a 10 000 ans.>",
		"PE\u0300R*":                       "le<père>a",
		"wal*D":                            "cat<walked>*",
		"walk*":                            "Cats<walk>a / cat<walked>*",
		"a * *k*d":                         "walk<a cat walked>*",
		`\* \[ \"`:                         `walked<* [ ">`,
		`[lemma="cat"] "walk.*"`:           "<Cats walk>a / a<cat walked>*",
		`<s> [upos="c" | word="we"]`:       "Al<we>can / <Cats>walk",
		`[upos="W" & !(word="we")] </s>`:   "Cats<walk>a",
		`[word=="*"] [word!="x"] within s`: `walked<* [>"`,
		`[word="10 000"]`:                  "a<10 000>ans",
		`[word='\"']`:                      `[<">`,
	} {
		if got, err := lines(sample(), pattern, Options{Window: 1}, inContext); got != want || err != nil {
			t.Errorf("%s: got %q and %v, want %q", pattern, got, err, want)
		}
	}
	for pattern, want := range map[string]string{"cats": "", "Cats": "<Cats>", `"cats"`: "", `"cats"%c`: "<Cats>", `"c.*s"`: ""} {
		if got, _ := lines(sample(), pattern, Options{MatchCase: true}, inContext); got != want {
			t.Errorf("%s with case: got %q, want %q", pattern, got, want)
		}
	}
	if got, _ := lines(sample(), "cat", Options{Attribute: Lemma}, inContext); got != "<Cats> / <cat>" {
		t.Errorf("by lemma: got %q", got)
	}
}

func TestBadPatternsPointAtThePlace(t *testing.T) {
	for pattern, want := range map[string]string{
		`[upos="ADJ"`:             "character 12: expected ]\n  [upos=\"ADJ\"\n             ^",
		`[word="é"] [lema="x"]`:   `character 13: there is no attribute "lema"; did you mean "lemma"?`,
		`[word="a(b"]`:            "character 8: the regular expression has a fault: missing closing )",
		`[word="a]`:               "character 7: this quote is never closed",
		`[word="a" | word=]`:      "character 18: expected a value",
		`[word=a]`:                "character 7: expected a value in double quotes",
		`[]{3,1}`:                 "character 5: the least repeat is above the most",
		`the [upos="NOUN"]`:       "character 1: expected [ or a word in double quotes",
		`[] x`:                    "character 4: expected [",
		`(([]{99}){99}){99}`:      "over 256 words long",
		`((([]{0}){99}){99}){99}`: "over 256 words long",
		" ":                       "empty",
	} {
		if _, err := lines(sample(), pattern, Options{}, inContext); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", pattern, err, want)
		}
	}
}

// randomPattern returns the same pattern as CQL and as a regular expression over letters.
func randomPattern(random *rand.Rand, depth int) (cql, expression string) {
	atoms := [][2]string{{`"a"`, "a"}, {`[word="b"]`, "b"}, {`[]`, "."}, {`[word!="a"]`, "[^a]"}, {`[word="a" | upos="C"]`, "[ac]"}, {`[lemma="a|b" & !word="b"]`, "a"}}
	if depth == 0 {
		atom := atoms[random.IntN(len(atoms))]
		return atom[0], atom[1]
	}
	cql, expression = randomPattern(random, random.IntN(depth))
	otherCQL, other := randomPattern(random, random.IntN(depth))
	switch random.IntN(4) {
	case 0:
		return "(" + cql + " | " + otherCQL + ")", "(" + expression + "|" + other + ")"
	case 1:
		repeat := []string{"?", "*", "+", "{2}", "{0,2}", "{1,3}", "{2,}"}[random.IntN(7)]
		return "(" + cql + ")" + repeat, "(" + expression + ")" + repeat
	}
	return cql + " " + otherCQL, expression + other
}

func TestCQLAgreesWithRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 1500 {
		documents := randomDocuments(random, 3)
		cql, expression := randomPattern(random, 5)
		longest := regexp.MustCompilePOSIX("^(" + expression + ")")
		var want []string
		for d, document := range documents {
			for s, sentence := range strings.Split(strings.ReplaceAll(document, " ", ""), ";") {
				covered := 0
				for start := range len(sentence) {
					if length := len(longest.FindString(sentence[start:])); length > 0 && start+length > covered {
						want, covered = append(want, fmt.Sprint(d+1, s+1, start+1, length)), start+length
					}
				}
			}
		}
		got, err := lines(corpusOf(documents...), cql, Options{}, func(l Line) string { return fmt.Sprint(l.Document, l.Sentence, l.Position, l.Words) })
		testkit.Must(t, err)
		if got != strings.Join(want, " / ") {
			t.Fatalf("%s on %q\ngot  %s\nwant %v", cql, documents, got, want)
		}
	}
}

// unindexed ignores clues.
type unindexed struct{ *memory }

func (u unindexed) Scan(ctx context.Context, _ []Clue, visit func(*Block) error) error {
	return u.memory.Scan(ctx, nil, visit)
}

func FuzzPattern(f *testing.F) {
	for _, seed := range []string{`<s> ([upos="A" & !word="x"]{1,2} | "cat"%c)+ []? </s> within <s/>`, `don't know, *l`, `[word=="\"" | lemma!='a.*']`, "10 000 ans."} {
		f.Add(seed)
	}
	corpus := sample()
	f.Fuzz(func(t *testing.T, pattern string) {
		got, _ := lines(corpus, pattern, Options{Window: 2}, inContext)
		if want, _ := lines(unindexed{corpus}, pattern, Options{Window: 2}, inContext); got != want {
			t.Errorf("the index gives %q, and a full scan %q", got, want)
		}
	})
}
