package sqlfuncs_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"lsdb/internal/testkit"
	"lsdb/sqlfuncs"
)

func TestSimplifyEdits(t *testing.T) {
	db := open(t)
	for _, c := range []struct{ text, want string }{
		{"She purchased an enormous house.", "She bought a huge house."},
		{"They had commenced the work before we arrived.", "They had started the work before we arrived."},
		{"It was a significant victory for the inhabitants.", "It was an important win for the residents."},
		{"The edifice was designed in 1921 by Maria Keller.", "Maria Keller designed the building in 1921."},
		{"He resides in Leeds and utilizes the train.", "He lives in Leeds and uses the train."},
		{"This is a more arduous climb.", "This is a harder climb."},
		{"Approximately 40 physicians signed the letter.", "About 40 doctors signed the letter."},
		{"The firm did not purchase the land in 2019.", "The firm did not buy the land in 2019."},
		{"The river covers the low fields every spring, and the farmers move their sheep to the hills.",
			"The river covers the low fields every spring. The farmers move their sheep to the hills."},
		{"The engine was old and very hard to start; the driver had to push the van down the hill.",
			"The engine was old and very hard to start. The driver had to push the van down the hill."},
		{"Although the harvest was poor in the north, the price of bread did not rise that winter.",
			"The harvest was poor in the north. But the price of bread did not rise that winter."},
	} {
		db.Want(`SELECT simplify(?, 'drop=none')`, c.want, c.text)
	}
	db.Want(`SELECT simplify(NULL), simplify(''), (SELECT count(*) FROM simplify(NULL))`, "NULL||0")
	db.Want(`SELECT simplify('She purchased a car.', 'words=false')`, "She purchased a car.")
}

func TestSimplifyRestructures(t *testing.T) {
	db := open(t)
	for _, c := range []struct{ text, want string }{
		{"In 1842, the regiment abandoned the dilapidated fortifications.", "The regiment abandoned the dilapidated fortifications in 1842."},
		{"Saltwater is a 1998 Irish psychological drama directed by Conor Whelan and Anne Doyle.",
			"Saltwater is a 1998 Irish psychological drama. It was directed by Conor Whelan and Anne Doyle."},
		{"The larvae may burrow into the sediment of estuaries and remain dormant for several consecutive seasons.",
			"The larvae may burrow into the sediment of estuaries. They may remain dormant for several consecutive seasons."},
		{"All this struck the harpooneer as mighty singular; yet, upon second thoughts, there was something almost sublime in it.",
			"All this struck the harpooneer as mighty singular. Yet, upon second thoughts, there was something almost sublime in it."},
		{"The expedition wintered on the uninhabited peninsula near Tromsdal, a fishing settlement in northern Norway.",
			"The expedition wintered on the uninhabited peninsula near Tromsdal. This was a fishing settlement in northern Norway."},
	} {
		db.Want(`SELECT simplify(?, 'drop=none words=false')`, c.want, c.text)
	}
}

// A split must not hide the words that it copies from the other edits.
func TestSimplifyEditsWithinASplit(t *testing.T) {
	db := open(t)
	for _, c := range []struct{ text, want string }{
		{"Although the medication is generally well tolerated, patients should not consume alcohol during the first week of treatment.",
			"The medicine is usually well tolerated. But patients should not drink alcohol during the first week of treatment."},
		{"Wayne County is a sparsely populated county located in the Ozark foothills of Missouri.",
			"Wayne County is a thinly populated county. It is in the Ozark foothills of Missouri."},
		{"The locomotive, which was manufactured in Mannheim for the federal railways, has a low floor for easy access.",
			"The locomotive was made in Mannheim for the federal railways. It has a low floor for easy access."},
	} {
		db.Want(`SELECT simplify(?, 'drop=none')`, c.want, c.text)
	}
}

func TestSimplifyWritesNoFalseSubject(t *testing.T) {
	db := open(t)
	for _, c := range []struct{ text, wrong string }{
		{"I Am Weasel is an American animated television series produced by Hanna-Barbera with Cartoon Network Studios.", ". I was"},
		{"Alain Paul Lebeaupin was a French prelate of the Catholic Church and was the Apostolic Nuncio to the European Union from 2012 to 2020.", ". Paul"},
		{"He served as the secretary-treasurer of the AFL-CIO from 1995 to 2009, and prior to that was president of the United Mine Workers from 1982 to 1995.", "2009. "},
	} {
		if plain := db.Text(`SELECT simplify(?)`, c.text); strings.Contains(plain, c.wrong) {
			t.Errorf("%q becomes %q", c.text, plain)
		}
	}
}

// The same word gets another substitute, or none, by what it is said of.
func TestSimplifyReadsAWordsPartners(t *testing.T) {
	db := open(t)
	for _, c := range []struct{ text, want string }{
		{"The larvae consume the leaves.", "The larvae eat the leaves."},
		{"The larvae consume the oxygen.", "The larvae use the oxygen."},
		{"The flames consume the monastery.", "The flames consume the monastery."},
		{"These predators tend to hunt at dusk.", "These predators usually hunt at dusk."},
		{"Their plumage differs between the sexes.", "Their plumage differs between the sexes."},
		{"Vesalius was a Flemish anatomist, physician and lecturer.", "Vesalius was a Flemish anatomist, doctor and lecturer."},
		{"The catastrophic eruption took place in 1815.", "The terrible eruption happened in 1815."},
	} {
		db.Want(`SELECT simplify(?, 'drop=none')`, c.want, c.text)
	}
}

func TestSimplifyDropsWholeAdjuncts(t *testing.T) {
	db := open(t)
	for _, c := range []struct{ text, want string }{
		{"The orchestra performed the symphony at the cathedral during the coronation festivities.", "The orchestra performed the symphony at the cathedral."},
		{"Despite vociferous opposition from the merchants, the council pulled down the old gate and the wall.", "The council pulled down the old gate and the wall."},
		{"The regiment evacuated the garrison in 1842 because the reservoirs had been contaminated.", "The regiment evacuated the garrison in 1842."},
		{"The observatory was inaugurated by the astronomer Maria Keller on 4 May 1921.", "The observatory was inaugurated by Maria Keller on 4 May 1921."},
		{"The monastery was rebuilt by Italian craftsmen, who had arrived with the bishop in 1620.", "The monastery was rebuilt by Italian craftsmen."},
	} {
		db.Want(`SELECT simplify(?1, 'words=false')`, c.want, c.text)
		db.Want(`SELECT count(*) FROM simplify(?, 'drop=asides') WHERE reason = 'detail dropped'`, "0", c.text)
	}
}

// Each of these would say something else without the words that it must keep.
func TestSimplifyKeepsWhatLimitsAClaim(t *testing.T) {
	db := open(t)
	for _, c := range []struct{ text, kept string }{
		{"The inspectors did not discover any contamination in the northern reservoirs.", "in the northern reservoirs"},
		{"It was the largest manufacturer of agricultural machinery in the Netherlands.", "in the Netherlands"},
		{"Brandt was chairman of the parliamentary opposition in Lower Saxony.", "in Lower Saxony"},
		{"The medication causes severe respiratory complications in premature infants.", "in premature"},
		{"The physician prescribed an intravenous antibiotic, with 500 mg administered hourly.", "500 mg"},
		{"The corporation transferred its headquarters to Rotterdam in 1987.", "in 1987"},
		{"On 14 October 2008 he was appointed president of the constitutional tribunal.", "14 October 2008"},
		{"The Environmental Protection Agency (EPA) regulates industrial emissions. The EPA is large.", "(EPA)"},
		{"The controversial exhibition was due to open at the municipal gallery.", "due to open"},
		{"The central bank left interest rates unchanged, arguing that inflation, while moderating, remains uncomfortably high.", "remains"},
		{"Manufacturers will be obliged to stock spare parts for a decade under regulations intended to curb electronic waste.", "waste"},
		{"The prosperity of the entire province depends on the annual inundation of the delta.", "depends on the"},
		{"The insurgents encountered little opposition from the provincial garrisons.", "little opposition"},
		{"The treaty was negotiated by the ambassador, a cousin of Count Orlov. Orlov was furious.", "Count Orlov"},
		{"The championship ended in considerable confusion, with the Argentine delegation, the favourites, in penultimate position.", "in penultimate"},
		{"The luminosity of the companion is several times that of the primary.", "several times"},
		{"The partnership was dissolved in acrimonious circumstances.", "in acrimonious"},
		{"The network broadcast 127 episodes over six consecutive seasons.", "over six"},
		{"But, after being introduced to education at a charitable institution, she attends a provincial academy.", "But she"},
		{"The settlement was also known as Eboracum under the Romans, and as Jorvik under the Scandinavian monarchs.", "known as"},
		{"The Soviet authorities intervened in support of the beleaguered republic.", "intervened in"},
		{"She dedicated the improbable victory to the physiotherapist who had dissuaded her from retiring last season.", "from retiring"},
		{"In laboratory experiments, the second animal responded appropriately to the transmitted signals 70% of the time.", "appropriately"},
		{"They spend 20% of their time viewing promotional videos, or news clips distributed via social networks.", "social networks"},
		{"Even though they seem insubstantial they carry a considerable weight of water – around 500 tonnes in a small cumulus cloud.", "cloud"},
		{"But, in Asia and Europe, stock markets overall displayed a muted reaction.", "in Asia"},
		{"There are signs that, in Britain and America, streaming may soon generate more revenue for the music industry than downloads.", "in Britain"},
		{"She did a computer course when she was 88 and tried to get online, but it didn’t work out.", "online"},
		{"He was an exceptionally talented musician whose compositions influenced an entire generation of performers.", "talented"},
		{"Her remarks provoked an angry response from union leaders, who accused the minister of ignoring their concerns.", "angry"},
		{"Nelson Mandela, the towering figure of Africa’s struggle for freedom and a hero to millions around the world, has died at the age of 95.", "Mandela was"},
		{"A nasal spray laced with the hormone oxytocin could help children with autism learn to handle social situations better.", "oxytocin"},
		{"He told the magazine that the case would be unlikely to be considered in the United States.", "in the United States"},
		{"Between them, India’s rich hold assets worth a trillion dollars, which is around a fifth of the total wealth in the country.", "rich hold"},
		{"Smokers are the key group for cigarette firms because seven out of ten vapers are smokers.", "key group"},
		{"According to these customs, a person's name consists of a given name (simple or composite) followed by two surnames.", "followed by"},
		{"The government is now saying it was Goodfellow who invented the ATM – so it would seem that, after all the squabbling, his place in history is now assured.", "that his"},
		{"Between 2007 and 2012, the amount of avoidable food waste produced by UK households decreased by 21%, from 5.3m tonnes to 4.2m tonnes.", "decreased by"},
		{"He said that security in and around the park would deteriorate further if the company went ahead with its exploration plans.", "deteriorate further"},
		{"Vicki Littman, chairperson of the East Hampton Food Pantry, which provided more than 31,000 food parcels in 2015, says the number is increasing.", ", says"},
		{"I do believe that we do have the ability to change it, and the committee will have the ability to intervene.", "do have the ability to change"},
		{"The amendment allows the independent regulator to have the ability to intervene.", "to have the ability"},
		{"But it is in the US, where McDonald’s has around 40% of its restaurants, where the crisis runs deepest.", "where the crisis"},
		{"Obama has called for tax increases on households earning more than $250,000; Boehner has rejected any tax increases.", "$250,000"},
		{"An adversary would need an approximately 40% increase in the troop level to compensate for this advantage.", "an approximately"},
		{"It would be similar to flying the flag of the Third Reich in modern day Germany or in Israel.", "Germany"},
		{"Thelma Colbert Schoonmaker (born January 3, 1940) is an Algerian-born American film editor who has worked with director Martin Scorsese for over fifty years.", "with Martin"},
		{"Overlooking the green fields earmarked for building, biologist Aitor Galán, who conducts environmental impact studies for a living, pointed at the cliffs.", "Galán pointed"},
		{"Both organizations work with the same goal: helping prisoners successfully reintegrate into society after they have been released.", "goal: helping"},
		{"Countries suffer low levels of investment and growth as workers are forced to survive on a smaller share of total incomes.", "smaller share"},
		{"The probation service is tasked not only with supervising those on probation but is also guaranteed to provide treatment programmes.", "also"},
	} {
		if plain := db.Text(`SELECT simplify(?)`, c.text); !strings.Contains(plain, c.kept) {
			t.Errorf("%q becomes %q", c.text, plain)
		}
	}
}

func TestSimplifyLeavesAlone(t *testing.T) {
	db := open(t)
	for _, text := range []string{
		"The dog lay on the rug.",
		"We went to the park, and we had fun.",
		"I also like big cars.",
		"We went to the park after lunch and played with our friends until it got dark.",
		"He said, “We purchased an enormous house.”",
		"They met at Purchase College.",
		"Open the files in /usr/purchase/enormous.",
		"Give the child one spoon of the syrup (5 mg) with water at the start of each meal.",
		"The drug is safe for most of the people who take it (but not for children under the age of six).",
		"If the wind drops in the night, the boats will sail at dawn, and the men will be home by noon.",
	} {
		db.Want(`SELECT simplify(?)`, text, text)
	}
}

// TestSimplifyKeepsItsPromises runs on articles that the model never saw.
func TestSimplifyKeepsItsPromises(t *testing.T) {
	db := open(t)
	var (
		numbers   = regexp.MustCompile(`\d[\d.,]*\d|\d`)
		negations = regexp.MustCompile(`(?i)\b(not|never|no|nor|without|cannot|unable)\b|n’t`)
		broken    = regexp.MustCompile(`[,;] ?[,.;]| [,.;] |  |\. [a-z]|\b[Aa] [aio]\w|\b[Aa]n [^aeiouhA-Z\d‘“$£]|\(\)`)
	)
	count := func(pattern *regexp.Regexp, text string) int { return len(pattern.FindAllString(text, -1)) }
	for _, row := range testkit.TSV(t, "simplicity", "onestop_texts.tsv") {
		if row["fold"] != "4" || row["level"] != "2" {
			continue
		}
		text, characters := row["text"], []rune(row["text"])
		plain := db.Text(`SELECT simplify(?)`, text)
		var rebuilt strings.Builder
		done := 0
		for _, edit := range db.Rows(`SELECT start, length, original, replacement, reason FROM simplify(?)`, text) {
			from, to, original, replacement := int(edit[0].Int-1), int(edit[0].Int-1+edit[1].Int), edit[2].Bytes, edit[3].Bytes
			if from < done || string(characters[from:to]) != original {
				t.Fatalf("%s: the span of %q is wrong", row["article"], original)
			}
			rebuilt.WriteString(string(characters[done:from]) + replacement)
			done = to
			before, after := numbers.FindAllString(original, -1), numbers.FindAllString(replacement, -1)
			slices.Sort(before)
			slices.Sort(after)
			// A number may go with what is dropped, but is never altered.
			dropped := strings.HasSuffix(edit[4].Bytes, " dropped")
			altered := slices.ContainsFunc(after, func(number string) bool { return !slices.Contains(before, number) })
			if altered || !dropped && !slices.Equal(before, after) || count(negations, original) > count(negations, replacement) {
				t.Errorf("%q becomes %q", original, replacement)
			}
		}
		if rebuilt.String()+string(characters[done:]) != plain {
			t.Errorf("%s: the edits do not give the text", row["article"])
		}
		if count(broken, plain) > count(broken, text) {
			t.Errorf("%s: broken English among %q", row["article"], broken.FindAllString(plain, -1))
		}
		db.Want(`SELECT complexity(?1) < complexity(?2), length(?1) > 0.75 * length(?2)`, "1|1", plain, text)
	}
}

func TestSimplifyIgnoresTheThreadCount(t *testing.T) {
	text := strings.Repeat("The council purchased an enormous building (a former mill) last year, and it subsequently commenced the repairs. It was cheap. ", 70)
	one, many := open(t, sqlfuncs.Threads(1)), open(t, sqlfuncs.Threads(4))
	want := strings.Repeat("The council bought a huge building last year. It later started the repairs. It was cheap. ", 70)
	one.Want(`SELECT simplify(?)`, want, text)
	many.Want(`SELECT simplify(?)`, want, text)
}

func TestTrainSimplifier(t *testing.T) {
	db := open(t)
	db.Run(`CREATE TABLE pairs(hard, easy);
		INSERT INTO pairs VALUES ('The lessee pays the rent.', 'The tenant pays the rent.'), ('We wrote to the lessee in May.', 'We wrote to the tenant in May.'),
			('They remitted the fee on Monday.', 'They sent the fee on Monday.'), ('Please remit the money today.', 'Please send the money today.'),
			('The flat has two rooms.', 'The flat has three rooms.'), ('The shop has two doors.', 'The shop has three doors.'), (NULL, 'Lost.');
		INSERT INTO models(name, fit) SELECT 'own', fit FROM train_simplifier('pairs', 'complex=hard simple=easy');
		INSERT INTO models(name, fit) SELECT 'both', fit FROM train_simplifier('pairs', 'complex=hard simple=easy extend=true')`)
	db.Want(`SELECT substitutions, rows, dropped FROM train_simplifier('pairs', 'complex=hard simple=easy')`, "2|6|1")
	const text = "The two lessees are remitting an enormous sum."
	db.Want(`SELECT simplify(?1, 'model=own'), simplify(?1, 'model=both')`,
		"The two tenants are sending an enormous sum.|The two tenants are sending a huge sum.", text)
	db.WantError(`SELECT * FROM train_simplifier('SELECT ''A cat.'' AS complex, ''Rain fell.'' AS simple')`, "two versions of one text")
	db.WantError(`SELECT complexity('A cat.', 'model=own')`, "simplifier")
}

func TestAlignSentences(t *testing.T) {
	db := open(t)
	db.Want(`SELECT complex_sentence, simple_sentence FROM align_sentences(
		'Tickets cost little. The bridge, which opened in 1932, carries eight lanes of traffic. Painters work on it all year.',
		'People paint it all year. The bridge opened in 1932. It carries eight lanes. I like soup.')`, "2|2\n2|3\n3|1")
	db.Want(`SELECT count(*) FROM align_sentences(NULL, 'A cat.')`, "0")
}

func TestReferenceScores(t *testing.T) {
	db := open(t)
	db.Run(`CREATE TABLE t(original, output, a, b);
		INSERT INTO t VALUES ('a b c d e', 'a b c d e', NULL, 'a b c d e'), ('x', NULL, 'x', 'x'), ('x', 'y', NULL, NULL)`)
	db.WantNear(`SELECT sari(original, output, a, b), bleu(output, a, b) FROM t`, 1e-12, 100.0/3, 100)
	db.Want(`SELECT sari(original, output, a), bleu(output, a) FROM t`, "NULL|NULL")
	db.WantError(`SELECT bleu('a', printf('%.*c', 5000000, 'a'))`, "at most 4 MB")
	db.WantError(`SELECT sari(original, output) FROM t`, "sari(original, output, reference, ...)")
}
