package segment

import (
	"strings"
	"sync"
)

// class is the set of English word lists that a word is in.
type class uint32

const (
	title        class = 1 << iota // an abbreviation that leads into what follows: "Dr."
	abbreviation                   // one that may end a sentence: "Inc."
	closing                        // one that ends it before any capital: "etc."
	beforeNumber                   // one only before a number: "no. 5"
	unlessLower                    // one only with a capital: "Sat." but not "sat."
	initial                        // a capital letter alone
	boundPrefix                    // keeps its hyphen: "e-mail"
	boundSuffix                    // keeps the hyphen before it: "clock-wise"
	slashed                        // one word despite a slash: "w/o"
	extension                      // ends a host or a file name
	unit                           // leaves the number that it is written against
	elided                         // follows an apostrophe: "'em"
	functionWord                   // cannot end a sentence
	titleWord                      // stays in lower case within a title
	starter                        // with a capital, starts a sentence wherever it stands
	opener                         // with a capital, starts one after an abbreviation
	takesComma                     // a starter that a comma may follow: "However,"
	speechVerb                     // tells who spoke
	clockTime                      // "p.m."
	afterTime                      // has a capital after a time
	lettered                       // names a thing by a letter, which is then no initial: "vitamin C."
	signOff                        // closes a letter

	anyAbbreviation = title | abbreviation | closing | beforeNumber | unlessLower | clockTime
)

type wordLists struct {
	classes map[string]class
	fused   map[string]int // where a word written as one is cut
}

var english = sync.OnceValue(func() *wordLists {
	lists := &wordLists{classes: make(map[string]class, 1024), fused: map[string]int{}}
	add := func(kind class, words string) {
		for word := range strings.FieldsSeq(words) {
			lists.classes[word] |= kind
		}
	}
	add(title, `mr mrs messrs mme mlle prof capt lt sgt cpl pvt cmdr adm brig maj supt insp fr msgr
		vs v cf viz e.g i.e eg ie approx ca attn a.k.a p.s incl esp`)
	add(title|unlessLower, `ms gen col gov sen sens rep reps rev hon pres det`)
	add(title|abbreviation, `dr drs st mt ft`)
	add(abbreviation, `inc corp co ltd bros jr sr esq dept univ assn ave blvd rd hwy al ibid cit eds
		jan feb apr jun jul aug sep sept oct nov dec tue tues thu thur thurs fri
		ala ariz calif colo conn fla kan ky md mich minn mont neb nev okla tenn va vt wis wyo
		lb lbs oz yr yrs hr hrs mins sq tbsp tsp govt misc est tel ph spp sp resp trans`)
	add(abbreviation|unlessLower, `mon wed sat sun mar mass ill miss wash ore pa la ga del ind ark`)
	add(closing, `etc`)
	add(beforeNumber, `no nos nr fig figs vol vols p pp ch chap sec sect art para eq eqs ext op ref refs
		c b d r fl ed pt pg rs tab ex min max`)
	add(boundPrefix, `e anti co counter cross de ex extra hyper inter intra macro micro mid mini mis multi neo non
		over pan post pre pro proto pseudo psycho quasi re semi socio sub super trans tri ultra un uni vice bi`)
	add(boundSuffix, `esque ish wise`)
	add(slashed, `w/o w/out b/c b/t n/a a/c l/c c/o i/o`)
	add(extension, `com org net edu gov mil info biz io uk ca de fr au nz eu ru jp cn co
		doc docx xls xlsx ppt pptx pdf txt csv tsv htm html xml json jpg jpeg png gif zip exe mp3 mp4 js py php asp wpd`)
	add(unit, `am pm k m mm cm km kg mg g lb lbs oz ft mph ml gb mb kb tb hz khz mhz ghz kw mw bn
		hr hrs min mins sec yr yrs year years month months week weeks day days hour hours minutes million billion`)
	add(elided, `s m d re ve ll em til tis twas cause`)
	add(functionWord|titleWord, `a an the of and or in on at to for by with from`)
	add(functionWord, `as but nor than into about like called named titled entitled is was are were be
		my your his its our their that said says`)
	add(starter, `the this these those there it he she we they you my our your his her their its if when what why how
		thank but although here`)
	add(starter|takesComma, `please thanks however also anyway unfortunately`)
	add(opener, `a an in on at as and or so yet for by with from to of after before since while because that then now
		some many most all both each no not one who where which is are was were do does did can could would should
		have has had let today yesterday meanwhile other such during despite though thus yes later`)
	add(speechVerb, `said says asked asks cried shouted exclaimed replied whispered yelled demanded called
		muttered screamed inquired enquired answered wondered snapped added`)
	add(clockTime, `a.m p.m`)
	add(afterTime, `monday tuesday wednesday thursday friday saturday sunday january february march april may june july august
		september october november december jan feb aug sept oct nov dec eastern central pacific mountain greenwich london new`)
	add(lettered, `vitamin hepatitis plan type grade class group appendix annex figure table section part option exhibit
		model series block war point`)
	add(signOff, `thanks regards sincerely cordially cheers best truly wishes`)
	for word := range strings.FieldsSeq(`can|not gon|na wan|na got|ta out|ta i|m i|ve you|re they|re you|ve that|s what|s there|s
		he|s she|s do|nt does|nt did|nt ca|nt wo|nt ai|nt is|nt are|nt was|nt were|nt has|nt have|nt had|nt
		could|nt would|nt should|nt`) {
		lists.fused[strings.Replace(word, "|", "", 1)] = strings.IndexByte(word, '|')
	}
	return lists
})

func lookUp(word string) class {
	var k key
	return english().classes[string(k.fold(word))]
}

// mayBeFused spares most words the search among the fused ones.
func mayBeFused(word string) bool {
	n := len(word)
	if n < 2 || n > len("shouldnt") {
		return false
	}
	switch first := word[0] | 0x20; uint16(word[n-2]|0x20)<<8 | uint16(word[n-1]|0x20) {
	case 'n'<<8 | 't', 'n'<<8 | 'a', 't'<<8 | 'a':
		return true
	case 'o'<<8 | 't':
		return first == 'c'
	case 'i'<<8 | 'm', 'v'<<8 | 'e', 'r'<<8 | 'e':
		return first == 'i' && n <= 3 || first == 'y' || first == 't' && n == 6
	case 't'<<8 | 's', 'e'<<8 | 's':
		return first == 'h' || word[1]|0x20 == 'h'
	}
	return false
}
