package main

import (
	"strings"

	"lsdb/engine/annotation"
)

// irregularVerbs lists base form, past tense and past participle. Text from
// the web lacks many that fiction uses.
const irregularVerbs = `arise arose arisen, awake awoke awoken, bear bore borne, beat beat beaten, befall befell befallen,
	beget begot begotten, begin began begun, behold beheld beheld, bend bent bent, beseech besought besought, bid bade bidden,
	bind bound bound, bite bit bitten, bleed bled bled, blow blew blown, break broke broken, breed bred bred, burn burnt burnt,
	choose chose chosen, cling clung clung, creep crept crept, deal dealt dealt, dig dug dug, draw drew drawn, dream dreamt dreamt,
	drink drank drunk, drive drove driven, dwell dwelt dwelt, eat ate eaten, fall fell fallen, feed fed fed, fight fought fought,
	flee fled fled, fling flung flung, fly flew flown, forbid forbade forbidden, foresee foresaw foreseen, foretell foretold foretold,
	forget forgot forgotten, forgive forgave forgiven, forsake forsook forsaken, freeze froze frozen, grow grew grown, hang hung hung,
	hide hid hidden, kneel knelt knelt, lean leant leant, leap leapt leapt, learn learnt learnt, lend lent lent, lie lay lain,
	light lit lit, mislead misled misled, mistake mistook mistaken, misunderstand misunderstood misunderstood, outdo outdid outdone,
	outgrow outgrew outgrown, overcome overcame overcome, overhear overheard overheard, override overrode overridden,
	overrun overran overrun, oversee oversaw overseen, overtake overtook overtaken, overthrow overthrew overthrown,
	partake partook partaken, rebuild rebuilt rebuilt, repay repaid repaid, retake retook retaken, rewrite rewrote rewritten,
	ride rode ridden, ring rang rung, rise rose risen, seek sought sought, shake shook shaken, shine shone shone, shoot shot shot,
	shrink shrank shrunk, sing sang sung, sink sank sunk, slay slew slain, sleep slept slept, slide slid slid, sling slung slung,
	slink slunk slunk, smell smelt smelt, smite smote smitten, sow sowed sown, sew sewed sewn, speed sped sped, spell spelt spelt,
	spill spilt spilt, spin spun spun, spit spat spat, spoil spoilt spoilt, spring sprang sprung, steal stole stolen,
	sting stung stung, stink stank stunk, strew strewed strewn, stride strode stridden, strike struck struck, string strung strung,
	strive strove striven, swear swore sworn, sweep swept swept, swell swelled swollen, swim swam swum, swing swung swung,
	teach taught taught, tear tore torn, throw threw thrown, tread trod trodden, undergo underwent undergone,
	undertake undertook undertaken, undo undid undone, uphold upheld upheld, wake woke woken, wear wore worn, weave wove woven,
	weep wept wept, wind wound wound, withdraw withdrew withdrawn, withhold withheld withheld, withstand withstood withstood,
	wring wrung wrung`

// irregularNouns lists singular and plural.
const irregularNouns = `alga algae, alumnus alumni, analysis analyses, antenna antennae, appendix appendices, bacterium bacteria,
	cactus cacti, calf calves, corpus corpora, crisis crises, criterion criteria, curriculum curricula, diagnosis diagnoses,
	dwarf dwarves, elf elves, formula formulae, fungus fungi, genus genera, goose geese, grandchild grandchildren, half halves,
	hoof hooves, hypothesis hypotheses, index indices, knife knives, larva larvae, leaf leaves, loaf loaves, louse lice,
	matrix matrices, millennium millennia, mouse mice, nucleus nuclei, oasis oases, ox oxen, parenthesis parentheses,
	phenomenon phenomena, radius radii, scarf scarves, self selves, sheaf sheaves, shelf shelves, stimulus stimuli, stratum strata,
	thesis theses, thief thieves, tooth teeth, vertebra vertebrae, vertex vertices, wife wives, wolf wolves,
	businessman businessmen, chairman chairmen, craftsman craftsmen, fisherman fishermen, gentleman gentlemen,
	horseman horsemen, nobleman noblemen, policeman policemen, seaman seamen, spokesman spokesmen, workman workmen`

func irregularForms() []annotation.Word {
	var words []annotation.Word
	add := func(list, upos string, tags ...string) {
		for entry := range strings.SplitSeq(list, ",") {
			forms := strings.Fields(entry)
			for i, xpos := range tags {
				words = append(words, annotation.Word{Form: forms[i+1], Lemma: forms[0], UPOS: upos, XPOS: xpos})
			}
		}
	}
	add(irregularVerbs, "VERB", "VBD", "VBN")
	add(irregularNouns, "NOUN", "NNS")
	return words
}
