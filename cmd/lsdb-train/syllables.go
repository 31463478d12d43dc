package main

import (
	"context"
	"strconv"

	"lsdb/engine/wordform"
)

func trainSyllables(_ context.Context, w *workshop) ([]byte, error) {
	rows, err := w.table("words", "cmudict_syllables.tsv")
	if err != nil {
		return nil, err
	}
	dictionary := make(map[string]int, len(rows))
	for _, row := range rows {
		if dictionary[row["word"]], err = strconv.Atoi(row["syllables"]); err != nil {
			return nil, err
		}
	}
	return wordform.LearnSyllables(dictionary).Encode(), nil
}
