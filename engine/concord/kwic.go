package concord

import "context"

// Line is one hit with its context, each as written but with single spaces.
type Line struct {
	Document           int64
	Sentence, Position int // of the hit's first word, from 1
	Words              int // in the hit
	Before, Hit, After string
}

// Concordance yields the hits of a pattern in the order of the text. A hit
// lies within a sentence, and its context within the document.
func Concordance(ctx context.Context, corpus Corpus, pattern string, options Options, yield func(Line) error) error {
	match, err := compile(pattern, options)
	if err != nil {
		return err
	}
	var (
		line Line
		hits []hit
		text excerpt
	)
	return corpus.Scan(ctx, match.clues(), func(block *Block) error {
		match.learn(block.Types)
		text.reset(block)
		offset := 0
		for number, sentence := range block.Sentences {
			hits = match.find(sentence, hits[:0])
			for _, found := range hits {
				if err := text.fill(&line, offset+found.start, offset+found.end, options.Window); err != nil {
					return err
				}
				line.Document, line.Sentence, line.Position, line.Words = block.Document, number, found.start+1, found.end-found.start
				if err := yield(line); err != nil {
					return err
				}
			}
			offset += len(sentence)
		}
		return nil
	})
}

// excerpt writes out stretches of a block, fetching its surroundings only if one needs them.
type excerpt struct {
	block    *Block
	tokens   []Token
	shift    int // where the block starts in tokens
	widened  bool
	wide     []Token
	texts    arena
	surfaces spellings // by type
}

func (e *excerpt) reset(block *Block) {
	e.block, e.tokens, e.shift, e.widened = block, block.Tokens, 0, false
}

func (e *excerpt) fill(line *Line, start, end, window int) error {
	if !e.widened && (start < window || end+window >= len(e.tokens)) {
		// One word more tells whether the window ends inside a contraction.
		before, after, err := e.block.Around(window + 1)
		if err != nil {
			return err
		}
		e.wide = append(append(append(e.wide[:0], before...), e.tokens...), after...)
		e.tokens, e.shift, e.widened = e.wide, len(before), true
	}
	for id := len(e.surfaces.short); id < len(e.block.Types); id++ {
		e.surfaces.add(e.block.Types[id].Surface())
	}
	start, end = start+e.shift, end+e.shift
	line.Before = e.spell(max(0, start-window), start)
	line.Hit = e.spell(start, end)
	line.After = e.spell(end, min(len(e.tokens), end+window))
	return nil
}

// spell returns tokens[from:to] as written. Of a contraction that is only
// partly inside, such as "du", it writes the words that are: "de".
func (e *excerpt) spell(from, to int) string {
	text := e.texts.scratch
	for i := from; i < to; i++ {
		token, id := e.tokens[i], e.tokens[i].Type()
		if i > from && token&Joined == 0 {
			text = append(text, ' ')
		}
		end := i + 1
		for end < len(e.tokens) && e.tokens[end]&Shared != 0 {
			end++
		}
		if token&Shared != 0 || end > to {
			text = append(text, e.block.Types[id].Word...)
		} else {
			text, i = e.surfaces.append(text, id), end-1
		}
	}
	return e.texts.keep(text)
}
