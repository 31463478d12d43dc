package concord

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"lsdb/engine/suggest"
)

const (
	deepestNesting = 50
	unbounded      = -1
)

// query is a parsed CQL pattern.
type query struct {
	root          *node
	opens, closes bool // it is tied to the start, or the end, of a sentence
}

// node is one word if it has a test, and else a sequence, a choice or a repeat of its children.
type node struct {
	test     *test
	children []*node
	choice   bool
	repeat   bool
	min, max int
}

// test is a condition on one word.
type test struct {
	holds func(*Type) bool
	clue  Clue // nil if the index cannot help
}

// cqlParser reads this grammar, and keeps its first error:
//
//	query     = ["<s>"] choice ["</s>"] ["within" ("<s/>" | "s")] [";"]
//	choice    = repeat {repeat} {"|" repeat {repeat}}
//	repeat    = ("[" [any] "]" | string | "(" choice ")") ["?" | "*" | "+" | "{" n ["," [m]] "}"]
//	any       = all {"|" all}
//	all       = condition {"&" condition}
//	condition = "!" condition | "(" any ")" | attribute ("=" | "!=" | "==") string
type cqlParser struct {
	text      string
	at, depth int
	options   Options
	err       error
}

func parseCQL(pattern string, options Options) (*query, error) {
	p := &cqlParser{text: pattern, options: options}
	q := &query{opens: p.take("<s>"), root: p.choice(), closes: p.take("</s>")}
	if p.take("within") && !p.take("<s/>") && !p.take("<s />") && !p.take("s") {
		p.fail("only within <s/> is known, and every hit lies within a sentence anyway")
	}
	if p.take(";"); p.rest() != "" {
		p.fail(`expected [, a word in double quotes, or the end`)
	}
	return q, p.err
}

// fail records an error that shows the place, and ends the parse.
func (p *cqlParser) fail(problem string) {
	if p.err == nil {
		const shown = 40
		before, after := []rune(p.text[:p.at]), []rune(p.text[p.at:])
		lead := string(before[max(0, len(before)-shown):])
		line := strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return ' '
			}
			return r
		}, lead+string(after[:min(len(after), shown)]))
		p.err = fmt.Errorf("bad pattern at character %d: %s\n  %s\n  %*s^", len(before)+1, problem, line, utf8.RuneCountInString(lead), "")
	}
	p.at = len(p.text)
}

// rest skips spaces and returns what is left.
func (p *cqlParser) rest() string {
	rest := strings.TrimLeftFunc(p.text[p.at:], unicode.IsSpace)
	p.at = len(p.text) - len(rest)
	return rest
}

func (p *cqlParser) take(symbol string) bool {
	found := strings.HasPrefix(p.rest(), symbol)
	if found {
		p.at += len(symbol)
	}
	return found
}

func (p *cqlParser) expect(symbol string) {
	if !p.take(symbol) {
		p.fail("expected " + symbol)
	}
}

func (p *cqlParser) takeWhile(wanted func(rune) bool) string {
	rest := p.rest()
	run := rest[:len(rest)-len(strings.TrimLeftFunc(rest, wanted))]
	p.at += len(run)
	return run
}

// descend guards the stack. The caller defers what it returns.
func (p *cqlParser) descend() func() {
	if p.depth++; p.depth > deepestNesting {
		p.fail(fmt.Sprintf("it is nested more than %d deep", deepestNesting))
	}
	return func() { p.depth-- }
}

func (p *cqlParser) choice() *node {
	defer p.descend()()
	choice := &node{choice: true}
	for more := true; more; more = p.take("|") {
		sequence := &node{children: []*node{p.repeat()}}
		for p.rest() != "" && strings.ContainsRune(`["'(`, rune(p.text[p.at])) {
			sequence.children = append(sequence.children, p.repeat())
		}
		choice.children = append(choice.children, sequence)
	}
	return choice
}

func (p *cqlParser) repeat() *node {
	item := &node{test: &test{holds: func(*Type) bool { return true }}}
	switch rest := p.rest(); {
	case p.take("["):
		if !p.take("]") {
			item.test = p.anyOf()
			p.expect("]")
		}
	case p.take("("):
		item = p.choice()
		p.expect(")")
	case strings.HasPrefix(rest, `"`), strings.HasPrefix(rest, "'"):
		item.test = p.value(p.options.Attribute, false)
	default:
		p.fail(`expected [ or a word in double quotes; to find a real bracket in plain words, write \[`)
	}
	repeat := &node{children: []*node{item}, repeat: true, max: unbounded}
	switch {
	case p.take("?"):
		repeat.max = 1
	case p.take("+"):
		repeat.min = 1
	case p.take("*"):
	case p.take("{"):
		p.bounds(repeat)
	default:
		return item
	}
	return repeat
}

func (p *cqlParser) bounds(repeat *node) {
	number := func(absent int) int {
		start, digits := p.at, p.takeWhile(unicode.IsDigit)
		if digits == "" {
			return absent
		}
		n, err := strconv.Atoi(digits)
		if err != nil || n > mostStates {
			p.at = start
			p.fail(fmt.Sprintf("a repeat can be at most %d", mostStates))
		}
		return n
	}
	start, least := p.at, number(unbounded)
	repeat.min, repeat.max = max(least, 0), least
	if p.take(",") {
		repeat.max = number(unbounded)
	} else if least == unbounded {
		p.fail("expected a number")
	}
	if repeat.max != unbounded && repeat.max < repeat.min {
		p.at = start
		p.fail("the least repeat is above the most")
	}
	p.expect("}")
}

func (p *cqlParser) anyOf() *test {
	result := p.allOf()
	for p.take("|") {
		left, right := result, p.allOf()
		result = &test{holds: func(t *Type) bool { return left.holds(t) || right.holds(t) }, clue: either(left.clue, right.clue)}
	}
	return result
}

// either is the clue for a word that meets one of two clues.
func either(a, b Clue) Clue {
	if a == nil || b == nil {
		return nil
	}
	return slices.Concat(a, b)
}

func (p *cqlParser) allOf() *test {
	result := p.condition()
	for p.take("&") {
		left, right := result, p.condition()
		result = &test{holds: func(t *Type) bool { return left.holds(t) && right.holds(t) }, clue: left.clue}
		if left.clue == nil {
			result.clue = right.clue
		}
	}
	return result
}

func negate(inner *test) *test { return &test{holds: func(t *Type) bool { return !inner.holds(t) }} }

func (p *cqlParser) condition() *test {
	defer p.descend()()
	if p.take("!") {
		return negate(p.condition())
	}
	if p.take("(") {
		defer p.expect(")")
		return p.anyOf()
	}
	name := p.takeWhile(unicode.IsLetter)
	attribute := Attribute(strings.ToLower(name))
	if name == "" {
		p.fail("expected word, lemma, upos or xpos")
	} else if !slices.Contains(Attributes(), string(attribute)) {
		p.at -= len(name)
		p.fail(fmt.Sprintf("there is no attribute %q%s", name, suggest.Hint(name, Attributes())))
	}
	if p.take("!=") {
		return negate(p.value(attribute, false))
	}
	p.expect("=")
	return p.value(attribute, p.take("="))
}

// value reads a string in quotes: a regular expression for the whole value, unless literal.
func (p *cqlParser) value(attribute Attribute, literal bool) *test {
	rest := p.rest()
	if rest == "" || rest[0] != '"' && rest[0] != '\'' {
		p.fail("expected a value in double quotes")
		return &test{}
	}
	start, end := p.at, 1
	for ; end < len(rest) && rest[end] != rest[0]; end++ {
		if rest[end] == '\\' {
			end++
		}
	}
	if end >= len(rest) {
		p.fail(`this quote is never closed; to find a real one in plain words, write \"`)
		return &test{}
	}
	p.at += end + 1
	source, matchCase := rest[1:end], p.options.MatchCase && !attribute.isTag()
	if p.take("%c") {
		matchCase = false
	}
	if literal {
		return oneOf(attribute, []string{strings.NewReplacer(`\\`, `\`, `\`+rest[:1], rest[:1]).Replace(source)}, matchCase)
	}
	if values := strings.Split(source, "|"); !slices.ContainsFunc(values, func(v string) bool { return regexp.QuoteMeta(v) != v }) {
		return oneOf(attribute, values, matchCase)
	}
	expression, err := wholeValue(source, matchCase)
	if problem := (*syntax.Error)(nil); errors.As(err, &problem) {
		p.at = start + 1
		p.fail(fmt.Sprintf("the regular expression has a fault: %s; use == to match the text as it is", problem.Code))
	}
	return &test{holds: func(t *Type) bool { return expression.MatchString(attribute.of(t)) }}
}

func wholeValue(source string, matchCase bool) (*regexp.Regexp, error) {
	// Checked alone first, or "a)(b" would pass inside the wrapper.
	if _, err := syntax.Parse(source, syntax.Perl); err != nil {
		return nil, err
	}
	if matchCase {
		return regexp.Compile(`^(?s:` + source + `)$`)
	}
	return regexp.Compile(`^(?is:` + source + `)$`)
}

// oneOf tests for values that need no regular expression, and that the index can find.
func oneOf(attribute Attribute, values []string, matchCase bool) *test {
	fold := strings.ToLower
	if matchCase {
		fold = func(value string) string { return value }
	}
	result, set, indexed := &test{}, map[string]bool{}, !attribute.isTag()
	for _, value := range values {
		set[fold(value)] = true
		if parts := strings.Fields(normal(value, false)); len(parts) > 0 {
			result.clue = append(result.clue, keyOf(parts[0]))
		} else {
			indexed = false
		}
	}
	if !indexed {
		result.clue = nil
	}
	result.holds = func(t *Type) bool { return set[fold(attribute.of(t))] }
	return result
}
