package conllu

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"lsdb/engine/annotation"
	"lsdb/internal/testkit"
)

// awkward has ranges, empty nodes before and between words, and a space in a form.
var awkward = strings.ReplaceAll(`# newdoc id = d1
# sent_id = s1
# text = Il a 10 000 € du père.
0.1¦x¦x¦X¦_¦_¦_¦_¦2:dep¦_
1¦Il¦il¦PRON¦_¦Person=3¦2¦nsubj¦_¦_
2¦a¦avoir¦VERB¦_¦_¦0¦root¦_¦_
2.1¦eu¦avoir¦VERB¦_¦_¦_¦_¦2:conj¦_
3¦10 000¦10 000¦NUM¦_¦_¦4¦nummod¦_¦_
4¦€¦€¦SYM¦_¦_¦2¦obj¦_¦_
5-6¦du¦_¦_¦_¦_¦_¦_¦_¦_
5¦de¦de¦ADP¦_¦_¦7¦case¦_¦_
6¦le¦le¦DET¦_¦_¦7¦det¦_¦_
7¦père¦père¦NOUN¦_¦_¦4¦nmod¦_¦SpaceAfter=No
8¦.¦.¦PUNCT¦_¦_¦2¦punct¦_¦_

# newpar
1-2¦Don't¦_¦_¦_¦_¦_¦_¦_¦SpaceAfter=No
1¦Do¦do¦AUX¦VB¦_¦_¦_¦_¦_
2¦n't¦not¦PART¦RB¦_¦_¦_¦_¦_
3¦_¦_¦SYM¦_¦_¦_¦_¦_¦_

`, "¦", "\t")

func write(t testing.TB, documents ...*annotation.Document) string {
	var out strings.Builder
	writer := NewWriter(&out)
	for _, document := range documents {
		testkit.Must(t, writer.Write(document))
	}
	testkit.Must(t, writer.Flush())
	return out.String()
}

func TestSpansAndRoundTrip(t *testing.T) {
	for name, input := range map[string]string{
		"clean":            awkward,
		"windows":          "\uFEFF" + strings.ReplaceAll(awkward, "\n", "\r\n"),
		"no final newline": strings.TrimSpace(awkward),
		"extra blanks":     "\n" + strings.ReplaceAll(awkward, "\n\n", " \n\t\t\n\n"),
	} {
		documents, err := ReadAll(strings.NewReader(input))
		testkit.Must(t, err)
		var spans []string
		for _, sentence := range documents[0].Sentences {
			for _, word := range sentence.Words {
				spans = append(spans, documents[0].Text[word.Start:word.End])
			}
		}
		if got := strings.Join(spans, "|"); got != "Il|a|10 000|€|du|du|père|.|Do|n't|_" {
			t.Errorf("%s: spans %s", name, got)
		}
		if got := documents[0].Text; got != "Il a 10 000 € du père.\n\nDon't_" {
			t.Errorf("%s: text %q", name, got)
		}
		if got := write(t, documents...); got != awkward {
			t.Errorf("%s: wrote\n%s", name, got)
		}
	}
}

func TestTreebanksComeBackUnchanged(t *testing.T) {
	for _, path := range []string{"UD_English-EWT/en_ewt-ud-dev.conllu", "UD_French-Sequoia/fr_sequoia-ud-dev.conllu"} {
		content, err := os.ReadFile(testkit.Data(t, "treebanks", path))
		testkit.Must(t, err)
		documents, err := ReadAll(strings.NewReader(string(content)))
		testkit.Must(t, err)
		if write(t, documents...) != string(content) {
			t.Errorf("%s changed", path)
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"1\tIl\til\t", "1\tIl\t", "line 5: CoNLL-U has 10 columns"},
		{"4\t€", "9\t€", "line 9: the word's id is \"9\" where 4"},
		{"5-6", "5-60", "line 15: the sentence ends inside"},
		{"5-6", "6-7", "line 10: the range"},
		{"2.1", "3.1", "line 7: the empty node"},
		{"\t0\troot", "\tx\troot", "line 6: the head"},
		{"\n\n# newpar", "\n# newpar", "line 15: a comment is inside"},
		{"7\tpère", "7\tp\xe8re", "line 13: it is not UTF-8"},
	} {
		_, err := ReadAll(strings.NewReader(strings.Replace(awkward, c.old, c.new, 1)))
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestTaggedTextKeepsItsSpacing(t *testing.T) {
	tagged := &annotation.Document{Name: "a\nb", Text: "Va\nau lit!", Sentences: []annotation.Sentence{{End: 10, Words: []annotation.Word{
		{Form: "Va", End: 2}, {Form: "à", Start: 3, End: 5}, {Form: "le", Start: 3, End: 5}, {Form: "lit", Start: 6, End: 9}, {Form: "!", Start: 9, End: 10},
	}}}}
	documents, err := ReadAll(strings.NewReader(write(t, tagged)))
	testkit.Must(t, err)
	got := documents[0]
	if got.Name != "a b" || got.Text != "Va au lit!" || got.Sentences[0].Multiwords[0].Form != "au" || got.Sentences[0].Words[3].Details.Misc != "SpaceAfter=No" {
		t.Errorf("read back %+v", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(awkward)
	f.Fuzz(func(t *testing.T, input string) {
		documents, err := ReadAll(strings.NewReader(input))
		if err != nil {
			return
		}
		again, err := ReadAll(strings.NewReader(write(t, documents...)))
		testkit.Must(t, err)
		for i, document := range documents {
			for j, sentence := range document.Sentences {
				for k, word := range sentence.Words {
					if word.Start < sentence.Start || word.End <= word.Start || word.End > sentence.End {
						t.Fatalf("%+v lies outside its sentence", word)
					}
					if back := again[i].Sentences[j].Words[k]; word.Form != missing && !reflect.DeepEqual(word, back) {
						t.Fatalf("%+v came back as %+v", word, back)
					}
				}
			}
		}
	})
}
