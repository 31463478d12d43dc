// Package webpage takes the running text out of an HTML page.
package webpage

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Page is what is kept of a page. Its text has a blank line between paragraphs.
type Page struct{ Title, Text string }

// Read parses UTF-8 HTML as a browser does. It leaves out scripts, styles,
// menus, banners, footers, form controls and hidden elements.
func Read(input io.Reader) (Page, error) {
	root, err := html.Parse(input)
	if err != nil {
		return Page{}, fmt.Errorf("it cannot be read as HTML: %w", err)
	}
	var page Page
	for node := range root.Descendants() {
		if node.DataAtom == atom.Title && node.Namespace == "" && node.FirstChild != nil {
			page.Title = strings.Join(strings.Fields(node.FirstChild.Data), " ")
			break
		}
	}
	walker := walker{pageSize: measure(root).all}
	walker.walk(root, false)
	page.Text = walker.text.String()
	return page, nil
}

// What may stand between two pieces of text, from the weakest.
const (
	nothing = iota
	space
	lineBreak
	paragraphBreak
)

type walker struct {
	text     strings.Builder
	pending  int
	pageSize int
}

// walk writes a node's text. A header inside an article is its headline, not the site's banner.
func (w *walker) walk(node *html.Node, inArticle bool) {
	if node.Type == html.TextNode {
		w.write(node.Data, node.Parent.DataAtom == atom.Pre)
		return
	}
	if unseen(node) || w.furniture(node, inArticle) {
		return
	}
	separator := separatorOf(node.DataAtom)
	if node.DataAtom == atom.Br && w.pending == lineBreak {
		separator = paragraphBreak
	}
	w.pending = max(w.pending, separator)
	for child := range node.ChildNodes() {
		w.walk(child, inArticle || node.DataAtom == atom.Article || node.DataAtom == atom.Main)
	}
	w.pending = max(w.pending, separator)
}

func (w *walker) write(text string, preformatted bool) {
	for _, r := range text {
		switch {
		case r == '\n' && preformatted:
			w.pending = min(max(w.pending+1, lineBreak), paragraphBreak)
		case unicode.IsSpace(r):
			w.pending = max(w.pending, space)
		case r != softHyphen:
			if w.text.Len() > 0 {
				w.text.WriteString([...]string{"", " ", "\n", "\n\n"}[w.pending])
			}
			w.pending = nothing
			w.text.WriteRune(r)
		}
	}
}

const softHyphen = '\u00AD'

func separatorOf(tag atom.Atom) int {
	switch tag {
	case atom.Br:
		return lineBreak
	case atom.Td, atom.Th:
		return space
	case atom.Address, atom.Article, atom.Blockquote, atom.Caption, atom.Center, atom.Dd, atom.Details, atom.Div, atom.Dl, atom.Dt,
		atom.Fieldset, atom.Figcaption, atom.Figure, atom.Form, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Header, atom.Hr,
		atom.Li, atom.Main, atom.Ol, atom.P, atom.Pre, atom.Section, atom.Summary, atom.Table, atom.Tr, atom.Ul:
		return paragraphBreak
	}
	return nothing
}

// unseen reports whether a reader of the page would not take a node for text.
func unseen(node *html.Node) bool {
	switch node.DataAtom {
	case atom.Head, atom.Title, atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Svg, atom.Math, atom.Iframe, atom.Object,
		atom.Canvas, atom.Audio, atom.Video, atom.Button, atom.Select, atom.Textarea, atom.Label, atom.Dialog, atom.Rt, atom.Rp:
		return true
	case atom.Html, atom.Body: // some pages are hidden until a script has run
		return false
	}
	return slices.ContainsFunc(node.Attr, func(a html.Attribute) bool {
		return a.Key == "hidden" || a.Key == "style" && strings.Contains(strings.ReplaceAll(a.Val, " ", ""), "display:none")
	})
}

// furniture reports whether a node belongs to the site rather than to this page's text.
func (w *walker) furniture(node *html.Node, inArticle bool) bool {
	switch node.DataAtom {
	case atom.Nav, atom.Menu, atom.Aside, atom.Footer:
		return true
	case atom.Header:
		return !inArticle && hasLinks(node)
	case atom.Ul, atom.Ol:
		if size := measure(node); size.links > 1 && size.linked*10 >= size.all*9 {
			return true
		}
	}
	for _, attribute := range node.Attr {
		switch attribute.Key {
		case "role":
			if slices.Contains([]string{"navigation", "menu", "menubar", "banner", "contentinfo", "complementary", "search", "dialog"}, attribute.Val) {
				return true
			}
		case "class", "id":
			// A wrapper of the whole page often has a class such as "with-sidebar".
			if namesFurniture(attribute.Val) {
				size := measure(node)
				return 2*(size.all-size.linked) < w.pageSize
			}
		}
	}
	return false
}

func hasLinks(node *html.Node) bool { return measure(node).links > 0 }

func namesFurniture(names string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(names), func(r rune) bool { return !unicode.IsLetter(r) }) {
		switch word {
		case "nav", "navbar", "navbox", "navigation", "menu", "sidebar", "footer", "breadcrumb", "breadcrumbs", "cookie", "cookies",
			"toc", "editsection", "reference":
			return true
		}
	}
	return false
}

// size counts the bytes of a node's text, and those in links.
type size struct{ all, linked, links int }

func measure(node *html.Node) (total size) {
	if node.Type == html.TextNode {
		return size{all: len(strings.TrimSpace(node.Data))}
	}
	if unseen(node) {
		return total
	}
	for child := range node.ChildNodes() {
		part := measure(child)
		total = size{total.all + part.all, total.linked + part.linked, total.links + part.links}
	}
	if node.DataAtom == atom.A {
		total.linked, total.links = total.all, 1
	}
	return total
}
