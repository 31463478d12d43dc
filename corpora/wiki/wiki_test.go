package wiki

import (
	"strings"
	"testing"
	"unicode/utf8"

	"lsdb/internal/testkit"
)

const article = `{{Infobox town|name={{lang|fr|Rive}}
|size=3}}
[[File:Rive.jpg|thumb|The [[bridge]] at dusk]]
'''Rive''' ({{IPA|riv}}) is a [[town]]<ref name="a">{{cite|x}}</ref> on the [[Loire River|Loire]].<REF name=a/>[4] It has
two [[mill]]s<!-- check --> within {{convert|3|km|mi}} &amp; a [https://example.org fair].__NOTOC__

== Trade ==
{| class="wikitable"
| a || b
|}
* If x < 3, write <nowiki>[[this]]</nowiki>.
== Gallery ==
<gallery>a.jpg</gallery>
== References ==
=== Books ===
* A book.
[[Category:Towns]][[fr:Rive]]`

func TestPlainText(t *testing.T) {
	want := "Rive is a town on the Loire. It has two mills within 3 km & a fair.\n\nTrade\n\nIf x < 3, write [[this]]."
	if got := PlainText(article); got != want {
		t.Errorf("got %q", got)
	}
	for markup, want := range map[string]string{
		"An {{open template. Text.":    "An open template. Text.",
		"An <ref>open note.":           "An open note.",
		"[[Star Trek: Voyager]] [sic]": "Star Trek: Voyager [sic]",
		"a {{x|{{{1}}}}} b":            "a b",
	} {
		if got := PlainText(markup); got != want {
			t.Errorf("%s: got %q", markup, got)
		}
	}
}

func TestRead(t *testing.T) {
	const dump = `<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">
<page><title>A</title><ns>0</ns><id>7</id><revision><id>1</id><text>old</text></revision><revision><text>new</text></revision></page>
<page><title>B</title><ns>0</ns><id>8</id><revision><text>#redirect [[A]]</text></revision></page>
</mediawiki>`
	var pages []*Page
	keep := func(page *Page) error {
		pages = append(pages, page)
		return nil
	}
	testkit.Must(t, Read(strings.NewReader(dump), keep))
	if len(pages) != 2 || pages[0].Markup != "new" || pages[0].ID != 7 || pages[0].IsRedirect() || !pages[1].IsRedirect() {
		t.Errorf("got %+v", pages)
	}
	if err := Read(strings.NewReader(dump[:len(dump)-30]), keep); err == nil || !strings.HasPrefix(err.Error(), "line 3: ") {
		t.Errorf("a dump cut short gives %v", err)
	}
}

func FuzzDump(f *testing.F) {
	f.Add(article)
	f.Add("<mediawiki><page><title>A</title><revision><text>''a''</text></revision></page></mediawiki>")
	f.Fuzz(func(t *testing.T, input string) {
		if text := PlainText(input); !utf8.ValidString(text) || len(text) > 3*len(input) {
			t.Errorf("got %q", text)
		}
		if err := Read(strings.NewReader(input), func(*Page) error { return nil }); err != nil && !strings.HasPrefix(err.Error(), "line ") {
			t.Errorf("the error names no line: %v", err)
		}
	})
}
