package main

import (
	_ "embed"
	"fmt"
	"strings"

	"lsdb/engine/lexicon"
)

var (
	//go:embed word_ages.txt
	wordAges string
	//go:embed passage_labels.tsv
	passageLabels string
)

// acquisitions reads the model-written ages of words.
func acquisitions() map[string]lexicon.Acquisition {
	abstractness := map[string]float64{"concrete]": 0, "mixed]": 0.5, "abstract]": 1}
	found := map[string]lexicon.Acquisition{}
	var current lexicon.Acquisition
	for line := range strings.Lines(wordAges) {
		switch words := strings.Fields(line); line[0] {
		case '#':
		case '[':
			current = lexicon.Acquisition{Age: number(words[0][1:]), Abstract: abstractness[words[1]]}
		default:
			for _, word := range words {
				found[word] = current
			}
		}
	}
	return found
}

// labelledPassages cuts the model-labelled passages from the public data.
func labelledPassages(w *workshop) (passages []gradedText, err error) {
	texts, err := trainingTexts(w)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(passageLabels) {
		if line[0] == '#' {
			continue
		}
		cells := strings.Split(strings.TrimSpace(line), "\t")
		words := strings.Fields(texts[[2]string(cells)])
		from, count := int(number(cells[2])), int(number(cells[3]))
		if from+count > len(words) {
			return nil, fmt.Errorf("the training data lacks the passage of %s %s", cells[0], cells[1])
		}
		passages = append(passages, gradedText{untokenize(strings.Join(words[from:from+count], " ")), number(cells[4])})
	}
	return passages, nil
}

// trainingTexts returns the documents that a passage may come from, by their kind and key.
func trainingTexts(w *workshop) (map[[2]string]string, error) {
	texts := map[[2]string]string{}
	pairs, err := w.table("simplicity", "wiki_doc_pairs.tsv")
	if err != nil {
		return nil, err
	}
	for _, row := range pairs {
		if row["split"] == "train" {
			texts[[2]string{"complex", row["id"]}], texts[[2]string{"simple", row["id"]}] = row["complex"], row["simple"]
		}
	}
	articles, err := w.table("simplicity", "onestop_texts.tsv")
	if err != nil {
		return nil, err
	}
	for _, row := range articles {
		if row["fold"] != heldOutFold {
			texts[[2]string{"onestop", row["article"] + "/" + row["level"]}] = row["text"]
		}
	}
	treebank, err := w.treebank()
	for _, document := range treebank {
		// The places count words as if a space followed every sentence.
		for _, sentence := range document.Sentences {
			texts[[2]string{"ewt", document.Name}] += document.Text[sentence.Start:sentence.End] + " "
		}
	}
	return texts, err
}
