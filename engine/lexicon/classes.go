package lexicon

import "strings"

// closedClasses lists the words that are not Plain.
func closedClasses() map[string]Class {
	classes := map[string]Class{}
	for class, words := range map[Class]string{
		Preposition: `of in to for with on at by from as into upon within among through between without against during`,
		Linker:      `which whom whose whereby wherein although though while whereas whether since unless however thus therefore nor yet`,
		Foreign: `le la les des du de un une et est que qui dans pas sur au aux ce cette il elle nous vous je sont avec mais ne
			el los las del y en por una para es se lo su como pero muy está der das und ist nicht ein eine mit von zu den dem im
			auf ich sie wir sich auch für het een niet ik zijn voor och att är ikke og det som på til jeg di che della è sono gli
			da não uma os em ao com na nie się jest że ja ei oli bir ve bu yang untuk dengan ini itu și este à où été`,
		Ignored: `n't`,
	} {
		for word := range strings.FieldsSeq(words) {
			classes[word] = class
		}
	}
	return classes
}

// stems returns the word and each word that it may be a regular form of.
func stems(word string) []string {
	return append([]string{word}, cut(word, [][2]string{
		{"s", ""}, {"es", ""}, {"ies", "y"}, {"ed", ""}, {"ed", "e"}, {"ied", "y"}, {"ing", ""}, {"ing", "e"}, {"ly", ""}, {"est", ""},
	})...)
}

// cut applies each rule, an ending and what replaces it, that fits the word. It also undoes a doubled letter.
func cut(word string, rules [][2]string) (found []string) {
	for _, rule := range rules {
		stem, ok := strings.CutSuffix(word, rule[0])
		if n := len(stem); ok && n >= 3 {
			if found = append(found, stem+rule[1]); stem[n-1] == stem[n-2] {
				found = append(found, stem[:n-1])
			}
		}
	}
	return found
}
