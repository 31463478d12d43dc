package segment

import (
	"fmt"
	"strings"
	"testing"
)

// show writes words between spaces and sentences between bars.
func show(s *Splitter, text string) string {
	var sentences []string
	for sentence := range s.Sentences(text) {
		var words []string
		for _, word := range sentence.Words {
			words = append(words, word.Text)
		}
		sentences = append(sentences, strings.Join(words, " "))
	}
	return strings.Join(sentences, " | ")
}

var englishCases = [][2]string{
	{"", ""},
	{"I don’t know.", "I do n’t know ."},
	{"See https://example.org/a-b?x=1, mail jo@example.org or pay $3.50.", "See https://example.org/a-b?x=1 , mail jo@example.org or pay $ 3.50 ."},
	{"(See https://example.org/a_(b).)", "( See https://example.org/a_(b) . )"},
	{"Lee et al. found it, e.g. in Rome.", "Lee et al. found it , e.g. in Rome ."},
	{"Take bus no. 5 home.", "Take bus no. 5 home ."},
	{"I said no. Then I left.", "I said no . | Then I left ."},
	{"We met at 7 a.m. on Monday.It was cold.", "We met at 7 a.m. on Monday . | It was cold ."},
	{"Rain fell\n\nWe left", "Rain fell | We left"},
	{"Rain fell\r\n \r\nwe left", "Rain fell | we left"},
	{"The board met in\r\nLondon and asked\r\nMary to stay.", "The board met in London and asked Mary to stay ."},
	{"Great!👍🏿", "Great ! 👍🏿"},
	{"\ufeffcafe\u0301\u00a0noir", "cafe\u0301 noir"},
	{"Dr. J. R. Smith of Acme Inc. left the U.S. He sat. We can't.", "Dr. J. R. Smith of Acme Inc. left the U.S . | He sat . | We ca n't ."},
	{"The U.S. Army cannot e-mail a well-known dog's owners' club.", "The U.S. Army can not e-mail a well - known dog 's owners ' club ."},
	{"“Who’s there?” Tom asked. “Nobody—go away!” she said.", "“ Who ’s there ? ” Tom asked . | “ Nobody — go away ! ” she said ."},
	{"‘It’s late.’ He left… and slept.", "‘ It ’s late . ’ | He left … and slept ."},
	{"In the 1960s (1961–68), 1,200.5km cost 10%; call 555-123-4567.", "In the 1960s ( 1961 – 68 ) , 1,200.5 km cost 10 % ; call 555-123-4567 ."},
	{"Buy:\n- milk\n- eggs", "Buy : | - milk | - eggs"},
	{"1. Mix well.\n2. Bake.", "1 . Mix well . | 2 . Bake ."},
	{"He sang The Way We Were twice.", "He sang The Way We Were twice ."},
	{"We Can Do It, a poster, is famous.", "We Can Do It , a poster , is famous ."},
	{"The album Is This It was a hit, as King’s It was.", "The album Is This It was a hit , as King ’s It was ."},
	{`They sang "Don't Dream It's Over" (I Love You) again.`, `They sang " Do n't Dream It 's Over " ( I Love You ) again .`},
	{"Who's Afraid of Virginia Woolf? is a play.", "Who 's Afraid of Virginia Woolf ? is a play ."},
	{"(a) Is it in Rome? (b) Is it in Oslo? http://example.org", "( a ) Is it in Rome ? | ( b ) Is it in Oslo ? | http://example.org"},
	{"It fell six ft. The dog ran.", "It fell six ft . | The dog ran ."},
	{"Dr. No met Dr. He on Main St. They left.", "Dr. No met Dr. He on Main St . | They left ."},
	{"Meet me at London Bridge However, do not wait", "Meet me at London Bridge | However , do not wait"},
	{"They met at London Bridge She then left.", "They met at London Bridge | She then left ."},
	{"It is n't John 's . We know .", "It is n't John 's . | We know ."},
	{"She was a physicist.[1][2] Her F-16 flew at 20 °C.[a]", "She was a physicist . [ 1 ] [ 2 ] | Her F-16 flew at 20 °C . [ a ]"},
	{"“I thought—” “Don’t.”", "“ I thought — ” | “ Do n’t . ”"},
	{"Take vitamin C. Doctors in Joplin, Mo., left at 5 p.m. Police came.", "Take vitamin C . | Doctors in Joplin , Mo. , left at 5 p.m . | Police came ."},
	{"你好。再见。", "你 好 。 | 再 见 。"},
}

func TestEnglish(t *testing.T) {
	for _, c := range englishCases {
		if got := show(&Splitter{}, c[0]); got != c[1] {
			t.Errorf("%q:\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestTokenized(t *testing.T) {
	got := show(&Splitter{Tokenized: true}, "don't stop. Go\r\n\nnow !")
	if want := "don't stop. Go | now !"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// checkSpans requires that the words cover all but the spaces, in order, and
// that both kinds of offset agree.
func checkSpans(t *testing.T, s *Splitter, text string) {
	t.Helper()
	pos, chars := 0, 0
	skipped := func(to int) {
		if strings.TrimFunc(text[pos:to], isSpace) != "" {
			t.Fatalf("%q was lost from %q", text[pos:to], text)
		}
		chars += CountChars(text[pos:to])
	}
	var last Span
	for sentence := range s.Sentences(text) {
		for _, word := range sentence.Words {
			if word.Span == last {
				continue
			}
			skipped(word.From)
			written := text[word.From:word.To]
			if written == "" || word.Start != chars+1 || word.Length != CountChars(written) || s.Rules == nil && written != word.Text {
				t.Fatalf("%+v is wrong in %q", word, text)
			}
			pos, chars, last = word.To, chars+word.Length, word.Span
		}
		if sentence.Length != CountChars(text[sentence.From:sentence.To]) {
			t.Fatalf("%+v is wrong in %q", sentence.Span, text)
		}
	}
	skipped(len(text))
	if chars != CountChars(text) {
		t.Fatalf("a character of %q was cut", text)
	}
}

func FuzzSplitter(f *testing.F) {
	for _, c := range englishCases {
		f.Add(c[0])
	}
	f.Add("\xc3\xa9\xa9 \x80\xff'\xe2\x80 a\x00b")
	learned := &Rules{
		keepHyphens: true, spacedNumbers: true, whole: wordSet{"env.": true}, prefixes: wordSet{"l'": true}, suffixes: wordSet{"-il": true},
		contractions: map[string]contraction{"du": {parts: []string{"de", "le"}, usual: true}},
	}
	f.Add("Du l'l’« a-t-il env. 10 000 l'du-il")
	f.Fuzz(func(t *testing.T, text string) {
		checkSpans(t, &Splitter{Rules: learned}, text)
		checkSpans(t, &Splitter{}, text)
		checkSpans(t, &Splitter{Tokenized: true}, text)
	})
}

func TestNoAllocation(t *testing.T) {
	var s Splitter
	for _, c := range englishCases {
		allocations := testing.AllocsPerRun(2, func() {
			for s.Reset(c[0]); s.Next() != nil; {
				continue
			}
		})
		if allocations > 0 {
			t.Errorf("%q: %v allocations", c[0], allocations)
		}
	}
}

// BenchmarkHostileLines repeats each pattern to a short and a long line. The
// work is linear if the two rates are alike.
func BenchmarkHostileLines(b *testing.B) {
	for _, pattern := range []string{
		"a", "a-", "a.", "a.bc", "e-", "a@", "a'", "1,", "1-", "1.a", ".", ". ", `. " `, "(", "http://", "A. ", "-\n", ".[", ":)", "'", "a_",
		"\xff", "\x80", "👍\u200d", "🇫", "\u0301", " ", `?" a `, "Ab.Cd", ". :)", "?» ",
	} {
		for _, size := range []int{50_000, 5_000_000} {
			text := strings.Repeat(pattern, size/len(pattern))
			b.Run(fmt.Sprintf("%q/%d", pattern, size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				var s Splitter
				for b.Loop() {
					for s.Reset(text); s.Next() != nil; {
						continue
					}
				}
			})
		}
	}
}
