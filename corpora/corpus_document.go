package corpora

import (
	"context"
	"strconv"

	"github.com/zeebo/xxh3"

	"lsdb/engine/annotation"
	"lsdb/engine/concord"
	"lsdb/store"
)

// incoming is a document on its way from a file to the store.
type incoming struct {
	file *corpusFile
	// name is its name within the file; "" if it is the whole file, or a row that has none.
	name string
	// row counts a table's rows from 1, and part the pieces of something too large for one document.
	row, part int
	text      string
	meta      []byte // JSON members, each after a comma
	sentences []annotation.Sentence

	stored store.NewDocument
	packed *concord.Part
}

// size is about the memory that it takes.
func (d *incoming) size() int {
	const overhead, perSentence = 300, 4000
	return overhead + len(d.text) + len(d.meta) + perSentence*len(d.sentences)
}

// prepare does the work that needs no connection.
func (d *incoming) prepare(batch *concord.Batch) {
	name, suffix := d.name, ""
	if d.part > 1 {
		suffix = "#" + strconv.Itoa(d.part)
	}
	if name == "" {
		if name = d.file.name; d.row > 0 {
			name += ":" + strconv.Itoa(d.row)
		}
	}
	d.stored = store.NewDocument{Name: name + suffix, Text: d.text, Meta: d.file.metaStart + string(d.meta) + "}"}

	// The content leaves out the folder and the row, so that a moved file or a row added above adds nothing twice.
	var content fields
	content.add(d.file.base, d.name, string(d.meta), d.text)
	if d.sentences != nil {
		d.packed = batch.Start(0, d.text, true)
		for i := range d.sentences {
			d.packed.Add(&d.sentences[i])
			content.addSentence(&d.sentences[i])
		}
		d.packed.Close()
	}
	d.stored.Content = content.sum()
	if d.file.place != "" && (d.row == 0 || d.name != "") {
		var place fields
		place.add(d.file.place, d.name+suffix)
		d.stored.Place = place.sum()
	}
}

func (d *incoming) save(ctx context.Context, documents *store.DocumentWriter, tokens *store.TokenWriter, batch *concord.Batch, added *Added) error {
	id, outcome, err := documents.Add(&d.stored)
	if err != nil {
		return err
	}
	switch outcome {
	case store.Unchanged:
		added.Unchanged++
		return nil
	case store.Updated:
		added.Updated++
	default:
		added.New++
	}
	if d.packed == nil {
		return nil
	}
	if err := tokens.Begin(ctx); err != nil {
		return err
	}
	if err := tokens.Untag(id); err != nil {
		return err
	}
	d.packed.Document = id
	return tokens.Write(batch, d.packed, d.sentences)
}

// fields hashes a list of texts. The hashes are stored, so this is part of the store's format.
type fields struct{ hash uint64 }

func (f *fields) add(texts ...string) {
	for _, text := range texts {
		f.hash = xxh3.HashStringSeed(text, f.hash+1)
	}
}

func (f *fields) sum() int64 { return int64(f.hash) }

func (f *fields) addSentence(sentence *annotation.Sentence) {
	f.add("\n")
	f.add(sentence.Comments...)
	for _, word := range sentence.Words {
		if f.add(word.Form, word.Lemma, word.UPOS, word.XPOS); word.Details != nil {
			f.add(word.Details.Feats, word.Details.Head, word.Details.Deprel, word.Details.Deps, word.Details.Misc)
		}
	}
	for _, token := range sentence.Multiwords {
		f.add(token.Form, token.Feats, token.Misc)
	}
	for _, node := range sentence.EmptyNodes {
		f.add(node.Line)
	}
}
