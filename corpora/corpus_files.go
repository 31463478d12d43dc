package corpora

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"lsdb/corpora/input"
	"lsdb/engine/report"
)

// corpusFile is a file to add.
type corpusFile struct {
	path     string // as the user would write it
	name     string // from the folder that was given, or else its base name
	inFolder bool   // the user did not name it, so it may be skipped

	base      string // without any ending of compression
	place     string // what stays the same when the file is edited; "" for standard input
	metaStart string // the JSON that opens the meta of its documents
}

// corpusReader finds the files behind some paths, and reads their documents.
type corpusReader struct {
	ctx     context.Context
	options AddOptions
	files   []*corpusFile
	seen    map[string]bool
	skipped []skipped

	guessedTagged bool // a note has said so
}

// skipped is the things that were left out for one reason.
type skipped struct {
	reason string
	first  []string
	count  int
}

func newCorpusReader(ctx context.Context, paths []string, options AddOptions) (*corpusReader, error) {
	r := &corpusReader{ctx: ctx, options: options, seen: map[string]bool{}}
	if len(paths) == 0 {
		return nil, errors.New("name at least one file or folder to add")
	}
	for _, given := range paths {
		if given == input.Stdin {
			r.files = append(r.files, &corpusFile{path: given, name: "stdin", base: "stdin", metaStart: metaStart(given)})
			continue
		}
		matches := []string{given}
		// The shell's own prompt has no operating-system shell to expand *.txt.
		if _, err := os.Stat(given); err != nil {
			if matches, _ = filepath.Glob(given); len(matches) == 0 {
				return nil, fmt.Errorf("cannot read %s: %w", given, input.Cause(err))
			}
		}
		for _, match := range matches {
			if err := r.find(match, ""); err != nil {
				return nil, err
			}
		}
	}
	return r, nil
}

// find lists a file, or the files under a folder. name is "" for a path that the user gave.
func (r *corpusReader) find(at, name string) error {
	info, err := os.Stat(at)
	switch {
	case name != "" && (errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() && !info.Mode().IsRegular()):
		r.skip("not corpus text", name)
		return nil
	case err != nil:
		return fmt.Errorf("cannot read %s: %w", at, input.Cause(err))
	}
	place, err := filepath.Abs(at)
	if err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(place); err == nil {
		place = target
	}
	if r.seen[place] {
		return nil // named twice, or reached again through a link
	}
	if r.seen[place] = true; info.IsDir() {
		return r.findUnder(at, name)
	}
	file := &corpusFile{path: at, name: name, inFolder: name != "", place: place + "\x00" + strings.ToLower(r.options.TextColumn), metaStart: metaStart(at)}
	if file.base = strings.TrimSuffix(strings.TrimSuffix(filepath.Base(at), ".gz"), ".bz2"); name == "" {
		file.name = filepath.Base(at)
	}
	r.files = append(r.files, file)
	return r.ctx.Err()
}

func (r *corpusReader) findUnder(folder, name string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", folder, input.Cause(err))
	}
	for _, entry := range entries {
		// A released treebank has its raw text beside each CoNLL-U file.
		twin := strings.TrimSuffix(entry.Name(), ".txt") + ".conllu"
		_, hasTwin := slices.BinarySearchFunc(entries, twin, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
		switch inner := path.Join(name, entry.Name()); {
		case isHidden(entry.Name()), !entry.IsDir() && isAboutTheCorpus(entry.Name()):
			r.skip("not corpus text", inner)
		case hasTwin:
			r.skip("the same text as a CoNLL-U file", inner)
		default:
			if err := r.find(filepath.Join(folder, entry.Name()), inner); err != nil {
				return err
			}
		}
	}
	return nil
}

func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") || name == "__MACOSX"
}

// isAboutTheCorpus knows licences and the like. A name that could also be a text's counts only in capitals.
func isAboutTheCorpus(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	firstWord, _, _ := strings.Cut(strings.ReplaceAll(stem, "_", "-"), "-")
	return slices.Contains([]string{"readme", "license", "licence", "copying", "changelog", "contributing", "makefile"}, strings.ToLower(stem)) ||
		slices.Contains([]string{"README", "LICENSE", "LICENCE", "COPYING"}, firstWord) ||
		slices.Contains([]string{"NOTICE", "AUTHORS", "CITATION", "CHANGES", "CONTENTS", "COPYRIGHT", "MANIFEST", "SOURCES", "VERSION"}, stem)
}

func (r *corpusReader) skip(reason, name string) {
	const mostNamed = 5
	at := slices.IndexFunc(r.skipped, func(s skipped) bool { return s.reason == reason })
	if at < 0 {
		at, r.skipped = len(r.skipped), append(r.skipped, skipped{reason: reason})
	}
	s := &r.skipped[at]
	if s.count++; s.count <= mostNamed {
		s.first = append(s.first, name)
	}
}

func (r *corpusReader) noteSkipped() {
	for _, s := range r.skipped {
		names := strings.Join(s.first, ", ")
		if more := s.count - len(s.first); more > 0 {
			names += fmt.Sprintf(" and %d more", more)
		}
		report.Notef(r.ctx, "skipped as %s: %s", s.reason, names)
	}
}

func (r *corpusReader) nothingFound() error {
	if len(r.skipped) == 0 {
		return errors.New("there are no documents in what was given")
	}
	return fmt.Errorf("there are no documents in what was given: %s was skipped as %s", r.skipped[0].first[0], r.skipped[0].reason)
}
