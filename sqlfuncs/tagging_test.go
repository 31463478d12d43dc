package sqlfuncs_test

import "testing"

func TestPosTag(t *testing.T) {
	db := open(t)
	db.Want(`SELECT sentence, position, word, lemma, upos, xpos, start, length FROM pos_tag('Élise didn’t go. They ran')`,
		"1|1|Élise|Élise|PROPN|NNP|1|5\n1|2|did|do|AUX|VBD|7|3\n1|3|n’t|not|PART|RB|10|3\n1|4|go|go|VERB|VB|14|2\n1|5|.|.|PUNCT|.|16|1\n"+
			"2|1|They|they|PRON|PRP|18|4\n2|2|ran|run|VERB|VBD|23|3")
	db.Want(`SELECT pos_tag('She reads books.'), pos_tag(''), pos_tag(NULL)`, "She/PRON reads/VERB books/NOUN ./PUNCT||NULL")
	db.Want(`SELECT count(*) FROM pos_tag(NULL)`, "0")
	db.Want(`SELECT sentence, word FROM pos_tag('don''t go.' || char(10) || 'No', 'tokenized=true')`, "1|don't\n1|go.\n2|No")
	db.Want(`SELECT count(*) FROM pos_tag('Time flies like an arrow.') WHERE probability > 0 AND probability <= 1`, "6")
	db.Want(`SELECT count(*) FROM pos_tag('a b c') x, pos_tag(x.word || ' d') y`, "6")
	db.WantError(`SELECT * FROM pos_tag('a', 'model=none')`, "none")
}

// SQLite's own substr is the judge of offsets, in broken UTF-8 too.
func TestSpansAreSubstrings(t *testing.T) {
	db := open(t)
	for _, text := range []string{
		"\ufeffcafe\u0301\u00a0noir, Great!👍🏿 “So”—it’s\r\n\r\n你好。", "a\xc3\xa9\xa9 \x80\xff b \xe2\x80 c.",
	} {
		db.Want(`SELECT min(substr(?1, start, length) = word) FROM pos_tag(?1)`, "1", text)
		db.Want(`SELECT min(substr(?1, start, length) = word) FROM tokenize(?1)`, "1", text)
		db.Want(`SELECT min(substr(?1, start, length) = sentence_text) FROM split_sentences(?1)`, "1", text)
	}
}

func TestNounPhrases(t *testing.T) {
	db := open(t)
	for text, want := range map[string]string{
		"The quick brown fox jumps over the lazy dog.":                   "The quick brown fox|the lazy dog",
		"She gave my brother's two children a very old, rusty bicycle.":  "She|my brother's two children|a very old, rusty bicycle",
		"A well-known writer praised the state-of-the-art system today.": "A well-known writer|the state-of-the-art system|today",
		"Cats and dogs live in New York City.":                           "Cats|dogs|New York City",
	} {
		db.Want(`SELECT group_concat(phrase, '|') FROM noun_phrases(?)`, want, text)
	}
}

func TestStemAndSyllables(t *testing.T) {
	open(t).Want(`SELECT stem('Running'), stem(NULL), syllables('relived'), syllables('faeries'), syllables('Idea'), syllables('#'), syllables(NULL)`,
		"run|NULL|2|2|3|0|NULL")
}

func TestTrainTaggerOnATableOfWords(t *testing.T) {
	db := open(t)
	db.Run(`CREATE TABLE words AS SELECT sentence, word, upos FROM pos_tag('The dog barks. A cat sleeps. The cat sees a dog.')`)
	for _, method := range []string{"maxent", "closed_form", "hmm", "unigram"} {
		db.Run(`INSERT OR REPLACE INTO models(name, fit) SELECT 'm', fit FROM train_tagger('words', ?)`, "method="+method)
		db.Want(`SELECT * FROM evaluate_tagger('words', 'model=m')`, "14|1|NULL|NULL|NULL|NULL|NULL")
		db.Want(`SELECT word, lemma, upos, xpos FROM pos_tag('A dog', 'model=m')`, "A|NULL|DET|NULL\ndog|NULL|NOUN|NULL")
	}
	db.WantError(`SELECT * FROM train_tagger('words', 'method=hmm epochs=3')`, "epochs", "hmm")
	db.WantError(`SELECT * FROM train_tagger('SELECT * FROM words WHERE 0')`, "no tagged words")
	db.WantError(`SELECT * FROM train_tagger('SELECT word, upos FROM words')`, "sentence")
	db.WantError(`SELECT * FROM train_tagger('missing')`, "missing")
}
