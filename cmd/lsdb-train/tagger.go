package main

import (
	"context"
	"os"

	"lsdb/corpora/conllu"
	"lsdb/engine/annotation"
	"lsdb/engine/tagger"
)

// treebank reads the training split of the English Web Treebank.
func (w *workshop) treebank() ([]*annotation.Document, error) {
	file, err := os.Open(w.dataPath("treebanks", "UD_English-EWT", "en_ewt-ud-train.conllu"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return conllu.ReadAll(file)
}

// roughTagging is for a tagger that only prepares the data of another model.
func roughTagging() tagger.Options {
	return tagger.Options{EnglishRules: true, Dictionary: irregularForms(), Epochs: 5}
}

func trainTagger(ctx context.Context, w *workshop) ([]byte, error) {
	documents, err := w.treebank()
	if err != nil {
		return nil, err
	}
	texts, ranked, err := untaggedEnglish(w)
	if err != nil {
		return nil, err
	}
	options := roughTagging()
	first, err := tagger.Train(ctx, documents, options)
	if err != nil {
		return nil, err
	}
	options.Epochs = tagger.DefaultEpochs
	if options.Hints, err = tagger.Gather(ctx, first, texts, ranked); err != nil {
		return nil, err
	}
	model, err := tagger.Train(ctx, documents, options)
	if err != nil {
		return nil, err
	}
	return model.Encode(), nil
}

// untaggedEnglish returns encyclopaedia and news text from training splits,
// and the words of film subtitles, the commonest first.
func untaggedEnglish(w *workshop) (texts, ranked []string, err error) {
	for _, source := range []struct {
		file    string
		columns []string
	}{
		{"wiki_doc_pairs.tsv", []string{"complex", "simple"}},
		{"wiki_sentence_pairs.tsv", []string{"complex"}},
		{"cefr_sp_wiki.tsv", []string{"text"}},
		{"onestop_texts.tsv", []string{"text"}},
	} {
		rows, err := w.table("simplicity", source.file)
		if err != nil {
			return nil, nil, err
		}
		for _, row := range rows {
			// dwikipedia has lost its capitals.
			if split := row["split"]; (split == "train" || split == "") && row["source"] != "dwikipedia" {
				for _, column := range source.columns {
					texts = append(texts, row[column])
				}
			}
		}
	}
	rows, err := w.table("words", "word_frequency_en_50k.tsv")
	for _, row := range rows {
		ranked = append(ranked, row["word"])
	}
	return texts, ranked, err
}
