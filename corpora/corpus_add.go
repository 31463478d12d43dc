package corpora

import (
	"context"
	"errors"
	"io"
	"strings"

	"lsdb/engine/concord"
	"lsdb/engine/parallel"
	"lsdb/engine/report"
	"lsdb/store"
)

// AddOptions are the choices of AddCorpus. The zero value suits text, HTML,
// CoNLL-U, word/TAG text and MediaWiki dumps in UTF-8.
type AddOptions struct {
	// TextColumn is the column of a table that holds each document's text.
	// NameColumn, if set, holds its name. The others become its meta.
	TextColumn, NameColumn string
	// Description describes the corpus.
	Description string
	// TableOptions say how to read the files. Their Format may also be text, html, conllu, tagged or wiki.
	TableOptions
	// Stdin is read for the path "-"; os.Stdin if nil.
	Stdin io.Reader
}

// Added counts the documents that AddCorpus read.
type Added struct {
	New int64
	// Updated ones replaced the version that their file gave before. Unchanged ones were there already.
	Updated, Unchanged int64
}

// AddCorpus adds files and folders to a corpus, creating it if need be. It
// streams them, in one transaction: after any error the corpus is as it was.
func AddCorpus(ctx context.Context, db DB, name string, paths []string, options AddOptions) (added Added, err error) {
	switch {
	case strings.TrimSpace(name) == "":
		return added, errors.New("the corpus needs a name")
	case options.TextColumn == "" && (options.NameColumn+options.Delimiter+options.Quote+options.Decimal+options.Sheet != "" || options.Skip != nil || options.NoHeader):
		return added, errors.New("--name and the flags for tables need --text, the column that holds the texts")
	}
	err = withStore(ctx, db, func(ctx context.Context, s *store.Store) error {
		reader, err := newCorpusReader(ctx, paths, options)
		if err != nil {
			return err
		}
		return s.Write(ctx, func() error {
			if added, err = addDocuments(ctx, s, name, reader); err != nil {
				return err
			}
			task := report.Start(ctx, "indexing for full-text search", 0)
			defer task.Done()
			return store.CatchUp(ctx, s.Conn)
		})
	})
	if err != nil {
		return Added{}, err
	}
	return added, nil
}

// load is documents that go through the pipeline together.
type load struct {
	documents []*incoming
	batch     concord.Batch
	bytes     int
}

func addDocuments(ctx context.Context, s *store.Store, corpus string, reader *corpusReader) (added Added, err error) {
	const (
		loadBytes = 256 << 10
		// One writer sets the pace, so more workers would only hold more in memory.
		mostWorkers = 2
	)
	documents, err := store.NewDocumentWriter(ctx, s.Conn, corpus, reader.options.Description)
	if err != nil {
		return added, err
	}
	defer documents.Close()
	tokens, err := store.NewTokenWriter(ctx, s.Conn)
	if err != nil {
		return added, err
	}
	defer tokens.Close()
	task := report.Start(ctx, "adding documents", 0)
	defer task.Done()

	produce := func(emit func(*load) error) error {
		next := &load{}
		err := reader.each(func(document *incoming) (err error) {
			next.documents, next.bytes = append(next.documents, document), next.bytes+document.size()
			if next.bytes < loadBytes {
				return nil
			}
			// Empty loads fill the queue behind a large one, so that few large ones are held at once.
			weight := min(next.bytes/loadBytes, 2*mostWorkers+2)
			for ; weight > 0 && err == nil; weight-- {
				err, next = emit(next), &load{}
			}
			return err
		})
		if err != nil {
			return err
		}
		return emit(next)
	}
	prepare := func(_ int, l *load) (*load, error) {
		for _, document := range l.documents {
			document.prepare(&l.batch)
		}
		return l, nil
	}
	err = parallel.Ordered(parallel.WithThreads(ctx, min(mostWorkers, parallel.Threads(ctx))), produce, prepare, func(l *load) error {
		for _, document := range l.documents {
			if err := document.save(ctx, documents, tokens, &l.batch, &added); err != nil {
				return err
			}
		}
		task.Add(int64(len(l.documents)))
		return nil
	})
	if reader.noteSkipped(); err == nil && added == (Added{}) {
		err = reader.nothingFound()
	}
	if err != nil {
		return added, err
	}
	return added, tokens.Flush(ctx)
}
