package console

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Style is the parameter of an ANSI colour sequence.
type Style string

// The styles in use. They are the terminal's own colours, which suit any background.
const (
	Bold    Style = "1"
	Dim     Style = "2"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Blue    Style = "34"
	Magenta Style = "35"
	Cyan    Style = "36"
)

// Palette paints text if it is true.
type Palette bool

// Paint returns text in a style.
func (p Palette) Paint(style Style, text string) string {
	if !p || text == "" || style == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// EscapeLine spells out every character that could move the cursor, reorder the line or start a command.
func EscapeLine(text string) string { return escape(text, "") }

// EscapeText is EscapeLine, except that it keeps tabs and line feeds.
func EscapeText(text string) string { return escape(text, "\t\n") }

func escape(text, kept string) string {
	unsafe := func(r rune) bool {
		if ' ' <= r && r <= '~' {
			return false
		}
		reorders := '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
		return unicode.IsControl(r) && !strings.ContainsRune(kept, r) || reorders || r == utf8.RuneError
	}
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var shown strings.Builder
	for _, r := range text {
		if unsafe(r) {
			shown.WriteString(strings.Trim(fmt.Sprintf("%q", r), "'"))
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

// escaper applies EscapeText to a stream, whose writes may end inside a character.
type escaper struct {
	out     io.Writer
	partial []byte
}

func (e *escaper) Write(p []byte) (int, error) {
	text := append(e.partial, p...)
	end := len(text)
	for start := end - 1; start >= max(0, len(text)-utf8.UTFMax); start-- {
		if utf8.RuneStart(text[start]) {
			if !utf8.FullRune(text[start:]) {
				end = start
			}
			break
		}
	}
	_, err := io.WriteString(e.out, EscapeText(string(text[:end])))
	e.partial = text[end:]
	return len(p), err
}

// Width counts the terminal columns that an escaped text takes.
func Width(text string) int {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return uniseg.StringWidth(text)
		}
	}
	return len(text)
}

// fitting returns how many bytes of whole characters fit in a width.
func fitting(text string, width int) int {
	for rest, state := text, -1; rest != ""; {
		size := len(text) - len(rest)
		var columns int
		_, rest, columns, state = uniseg.FirstGraphemeClusterInString(rest, state)
		if width -= columns; width < 0 {
			return size
		}
	}
	return len(text)
}

// Cut shortens an escaped text to a width, ending it with an ellipsis.
func Cut(text string, width int) string {
	if fitting(text, width) == len(text) {
		return text
	}
	return text[:fitting(text, width-1)] + "…"
}

// Wrap breaks an escaped text into lines of at most a width, between words where it can.
func Wrap(text string, width int) []string {
	var lines []string
	for {
		end := fitting(text, max(width, 2))
		if end == len(text) || end == 0 {
			return append(lines, text)
		}
		next := end
		if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
			end, next = space, space+1
		}
		lines, text = append(lines, text[:end]), text[next:]
	}
}
