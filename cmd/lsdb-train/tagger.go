package main

import (
	"context"
	"os"

	"lsdb/corpora/conllu"
	"lsdb/engine/tagger"
)

func trainTagger(ctx context.Context, w *workshop) ([]byte, error) {
	file, err := os.Open(w.dataPath("treebanks", "UD_English-EWT", "en_ewt-ud-train.conllu"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	documents, err := conllu.ReadAll(file)
	if err != nil {
		return nil, err
	}
	model, err := tagger.Train(ctx, documents, tagger.Options{EnglishRules: true})
	if err != nil {
		return nil, err
	}
	return model.Encode(), nil
}
