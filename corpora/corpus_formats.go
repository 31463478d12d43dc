package corpora

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"lsdb/corpora/conllu"
	"lsdb/corpora/input"
	"lsdb/corpora/table"
	"lsdb/corpora/wordtag"
	"lsdb/engine/report"
	"lsdb/engine/suggest"
)

// corpusFormat is a kind of file, other than a table, that holds documents.
type corpusFormat struct {
	name       string
	extensions []string
	// recognize reports whether a file that may be plain text opens as this format does.
	recognize func(start string) bool
	read      func(*corpusReader, *openFile) error
}

// corpusFormats lists the readers. The last takes what no other recognizes.
func corpusFormats() []corpusFormat {
	return []corpusFormat{
		{"conllu", []string{".conllu", ".conll"}, conllu.Recognize, (*corpusReader).readCoNLLU},
		{"html", []string{".html", ".htm", ".xhtml"}, opensWith("<!doctype html", "<html"), (*corpusReader).readHTML},
		{"wiki", nil, opensWith("<mediawiki"), (*corpusReader).readWiki},
		{"tagged", []string{".pos", ".tagged"}, wordtag.Recognize, (*corpusReader).readWordTag},
		{"text", nil, func(string) bool { return true }, (*corpusReader).readText},
	}
}

// opensWith recognizes markup by its first tag.
func opensWith(tags ...string) func(string) bool {
	return func(start string) bool {
		start = strings.ToLower(strings.TrimSpace(start))
		return strings.HasPrefix(start, "<") && slices.ContainsFunc(tags, func(tag string) bool { return strings.Contains(start, tag) })
	}
}

// isTextExtension reports whether a file found in a folder may be plain text.
func isTextExtension(extension string) bool {
	return strings.Trim(extension, ".0123456789") == "" || slices.Contains([]string{".txt", ".text", ".md", ".markdown", ".rst"}, extension)
}

// openFile is a file being read.
type openFile struct {
	*corpusFile
	contents *input.File
	encoding string
	yield    func(*incoming) error
	sawNUL   bool
}

func (f *openFile) text() (io.Reader, error) {
	text, err := f.contents.Text(f.encoding)
	return &cleanReader{text: text, sawNUL: &f.sawNUL}, err
}

func (f *openFile) emit(document incoming) error {
	document.file = f.corpusFile
	return f.yield(&document)
}

// each yields the documents of every file.
func (r *corpusReader) each(yield func(*incoming) error) error {
	for _, file := range r.files {
		contents, err := input.Open(r.ctx, file.path, r.options.Stdin)
		if err != nil {
			return err
		}
		open := &openFile{corpusFile: file, contents: contents, encoding: r.options.Encoding, yield: yield}
		if err := errors.Join(r.read(open), contents.Close()); err != nil {
			return err
		}
		if open.sawNUL {
			report.Notef(r.ctx, "NUL characters in %s became spaces", file.name)
		}
	}
	return nil
}

func (r *corpusReader) read(file *openFile) error {
	isTable := table.Knows(file.contents.Ext())
	switch wanted := r.options.TextColumn != ""; {
	case wanted && (isTable || !file.inFolder || r.options.Format != ""):
		return r.readRows(file)
	case wanted:
		r.skip("not a table", file.name)
		return nil
	case isTable && r.options.Format == "" && file.inFolder:
		r.skip("a table, which needs --text COLUMN", file.name)
		return nil
	case isTable && r.options.Format == "", table.Knows("." + strings.ToLower(r.options.Format)):
		return r.askForColumn(file)
	}
	format, err := r.chooseFormat(file)
	if errors.Is(err, errNotText) && file.inFolder {
		r.skip("not corpus text", file.name)
		return nil
	} else if err == nil {
		err = format.read(r, file)
	}
	if err != nil && r.ctx.Err() == nil {
		return fmt.Errorf("%s: %w", file.contents.Name, err)
	}
	return err
}

var errNotText = errors.New("it is not text in a format that lsdb knows")

func (r *corpusReader) chooseFormat(file *openFile) (corpusFormat, error) {
	all, named, extension := corpusFormats(), strings.ToLower(r.options.Format), file.contents.Ext()
	start, err := file.start()
	at := slices.IndexFunc(all, func(f corpusFormat) bool {
		return f.name == named || named == "" && slices.Contains(f.extensions, extension)
	})
	switch {
	case at >= 0:
		return all[at], err
	case named != "":
		var names []string
		for _, f := range all {
			names = append(names, f.name)
		}
		return corpusFormat{}, fmt.Errorf("there is no corpus format %q%s", named, suggest.Hint(named, names))
	}
	format := all[slices.IndexFunc(all, func(f corpusFormat) bool { return f.recognize(start) })]
	isMarkup := extension == ".xml" || extension == ".rtf" || extension == ".pdf"
	if format.name != "wiki" && (file.inFolder && !isTextExtension(extension) || isMarkup && format.name == "text") {
		return format, fmt.Errorf("%w; to take it as plain text all the same, use --format text", errNotText)
	}
	if format.name == "tagged" && !r.guessedTagged {
		r.guessedTagged = true
		report.Notef(r.ctx, "%s, and any like it, was read as word/TAG text; --format text takes it as it is", file.name)
	}
	return format, err
}

// start returns the file's first text. A fault in its encoding is left for the reader, which knows the line.
func (f *openFile) start() (string, error) {
	const size = 4096
	text, err := f.contents.Text(f.encoding)
	if err != nil {
		return "", err
	}
	start, readErr := io.ReadAll(io.LimitReader(text, size))
	raw := start
	if readErr != nil {
		if raw, err = f.contents.Head(size); err != nil {
			return "", err
		}
	}
	if zeros := bytes.Count(raw, []byte{0}); zeros > len(raw)/3 && zeros <= len(raw)/2 && f.contents.Ext() == ".txt" {
		return "", errors.New("it looks like UTF-16 with no byte-order mark; use --encoding utf-16le or utf-16be")
	} else if zeros > 0 && readErr != nil || zeros > 2+len(raw)/100 {
		return "", fmt.Errorf("%w: it has binary data", errNotText)
	}
	return cleanText(string(start)), nil
}
