package simplify

import (
	"strings"
	"sync"
)

// irregularVerbs maps a verb to its past tense and its participle.
var irregularVerbs = sync.OnceValue(func() map[string][2]string {
	verbs := map[string][2]string{}
	for entry := range strings.FieldsSeq(`arise/arose/arisen awake/awoke/awoken bear/bore/borne beat/beat/beaten become/became/become
		begin/began/begun behold/beheld bend/bent bet/bet bind/bound bite/bit/bitten bleed/bled blow/blew/blown break/broke/broken
		breed/bred bring/brought broadcast/broadcast build/built burst/burst buy/bought cast/cast catch/caught choose/chose/chosen
		cling/clung come/came/come cost/cost creep/crept cut/cut deal/dealt dig/dug do/did/done draw/drew/drawn drink/drank/drunk
		drive/drove/driven dwell/dwelt eat/ate/eaten fall/fell/fallen feed/fed feel/felt fight/fought find/found flee/fled fling/flung
		fly/flew/flown forbid/forbade/forbidden forecast/forecast foresee/foresaw/foreseen foretell/foretold forget/forgot/forgotten
		forgive/forgave/forgiven forgo/forwent/forgone forsake/forsook/forsaken freeze/froze/frozen get/got give/gave/given go/went/gone
		grind/ground grow/grew/grown hang/hung have/had hear/heard hide/hid/hidden hit/hit hold/held hurt/hurt keep/kept kneel/knelt
		know/knew/known lay/laid lead/led leave/left lend/lent let/let light/lit lose/lost make/made mean/meant meet/met mislead/misled
		overcome/overcame/overcome oversee/oversaw/overseen overtake/overtook/overtaken overthrow/overthrew/overthrown pay/paid put/put
		quit/quit read/read rebuild/rebuilt repay/repaid rewrite/rewrote/rewritten ride/rode/ridden ring/rang/rung rise/rose/risen
		run/ran/run say/said see/saw/seen seek/sought sell/sold send/sent set/set shake/shook/shaken shed/shed shine/shone shoot/shot
		show/showed/shown shrink/shrank/shrunk shut/shut sing/sang/sung sink/sank/sunk sit/sat slay/slew/slain sleep/slept slide/slid
		speak/spoke/spoken speed/sped spend/spent spin/spun split/split spread/spread spring/sprang/sprung stand/stood steal/stole/stolen
		stick/stuck sting/stung strike/struck strive/strove/striven swear/swore/sworn sweep/swept swim/swam/swum swing/swung
		take/took/taken teach/taught tear/tore/torn tell/told think/thought throw/threw/thrown thrust/thrust undergo/underwent/undergone
		understand/understood undertake/undertook/undertaken uphold/upheld upset/upset wake/woke/woken wear/wore/worn weep/wept win/won
		wind/wound withdraw/withdrew/withdrawn withhold/withheld withstand/withstood write/wrote/written`) {
		forms := strings.Split(entry, "/")
		verbs[forms[0]] = [2]string{forms[1], forms[len(forms)-1]}
	}
	return verbs
})

// isStressedLast tells the verbs of several syllables that double their last letter.
func isStressedLast(verb string) bool {
	return len(verb) > 3 && in(verb[len(verb)-3:], "mit fer cur pel") && !in(verb, "limit delimit vomit offer suffer differ buffer pilfer proffer") ||
		in(verb, "abhor allot annul befit begin control deter equip extol forbid forget inter kidnap patrol rebel regret")
}

func isVowel(c byte) bool { return strings.IndexByte("aeiou", c) >= 0 }

// vowelRuns stands in for the number of syllables, where spelling rules need it.
func vowelRuns(word string) int {
	return len(strings.FieldsFunc(word, func(r rune) bool { return !strings.ContainsRune("aeiouy", r) }))
}

// addEnding spells a word with -s, -ed, -ing, -er or -est.
func addEnding(word, ending string) string {
	n := len(word)
	if n < 2 {
		return word + ending
	}
	last, afterConsonant := word[n-1], !isVowel(word[n-2])
	switch {
	case last == 'y' && afterConsonant && ending == "s":
		return word[:n-1] + "ies"
	case last == 'y' && afterConsonant && ending != "ing":
		return word[:n-1] + "i" + ending
	case ending == "s":
		if in(word[n-1:], "s x z") || in(word[n-2:], "sh ch") && word != "monarch" || in(word, "go do undergo forgo hero") {
			return word + "es"
		}
	case ending == "ing" && strings.HasSuffix(word, "ie"):
		return word[:n-2] + "ying"
	case last == 'e' && (ending != "ing" || word[n-2] != 'e' && word != "be"):
		return word[:n-1] + ending
	case n > 2 && !afterConsonant && !strings.ContainsRune("aeiouwxy", rune(last)) &&
		(vowelRuns(word) == 1 && (!isVowel(word[n-3]) || word == "quit") || isStressedLast(word)):
		return word + word[n-1:] + ending
	}
	return word + ending
}

// conjugate puts the verb that opens a phrase in the form of a tag.
func conjugate(phrase, tag string) string {
	verb, _, _ := strings.Cut(phrase, " ")
	rest := phrase[len(verb):]
	forms, irregular := irregularVerbs()[verb]
	switch {
	case tag == "VBZ" && verb == "have":
		return "has" + rest
	case tag == "VBZ":
		return addEnding(verb, "s") + rest
	case tag == "VBG":
		return addEnding(verb, "ing") + rest
	case tag == "VBD" && irregular:
		return forms[0] + rest
	case tag == "VBN" && irregular:
		return forms[1] + rest
	case tag == "VBD" || tag == "VBN":
		return addEnding(verb, "ed") + rest
	}
	return phrase
}

// pluralize puts the noun that ends a phrase in the plural.
func pluralize(phrase string) string {
	for pair := range strings.FieldsSeq(`person/people child/children woman/women man/men foot/feet tooth/teeth mouse/mice life/lives
		wife/wives knife/knives leaf/leaves half/halves thief/thieves phenomenon/phenomena criterion/criteria stratum/strata`) {
		one, many, _ := strings.Cut(pair, "/")
		if start, ok := strings.CutSuffix(phrase, one); ok && (start == "" || strings.HasSuffix(start, " ")) {
			return start + many
		}
	}
	if start, ok := strings.CutSuffix(phrase, "sis"); ok {
		return start + "ses"
	}
	return addEnding(phrase, "s")
}

// compare returns "more X" or "most X" as English spells it: "harder", "most common".
func compare(degree, word string) string {
	ending, good, bad := "er", "better", "worse"
	if degree == "most" {
		ending, good, bad = "est", "best", "worst"
	}
	switch syllables := vowelRuns(strings.TrimSuffix(word, "e")); {
	case word == "good":
		return good
	case word == "bad" || word == "badly":
		return bad
	case in(word, "right wrong real dead false whole") || strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ly"):
	case syllables == 1 || syllables == 2 && strings.HasSuffix(word, "y"):
		return addEnding(word, ending)
	}
	return degree + " " + word
}

// article returns "a" or "an" for a word, or "" where its spelling does not tell.
func article(word string) string {
	startsWith := func(starts string) bool {
		for start := range strings.FieldsSeq(starts) {
			if strings.HasPrefix(strings.ToLower(word), start) {
				return true
			}
		}
		return false
	}
	switch {
	case word == "TV":
		return "a"
	case word == "" || word[0] < 'A' || word[0] > 'z' || len(word) == 1 || startsUpper(word[1:]):
		return ""
	case startsWith("hour honest honor honour heir unim unin unid"):
		return "an"
	case startsWith("uni use usu usa uti ubi ura uri uto ute unanim eu ewe one once"):
		return "a"
	case isVowel(word[0] | 0x20):
		return "an"
	}
	return "a"
}
