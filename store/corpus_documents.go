package store

import (
	"cmp"
	"context"
	"slices"

	"lsdb/internal/sqlite"
)

// NewDocument is a document on its way into a corpus.
type NewDocument struct {
	Name, Text, Meta string
	// Content is a hash that is equal for the same document read again.
	Content int64
	// Place is a hash of its file and its name there, or 0 if it has no lasting name.
	Place int64
}

// Outcome is what adding a document came to.
type Outcome int

// The outcomes.
const (
	Added     Outcome = iota
	Unchanged         // an earlier import gave the same document
	Updated           // an earlier import gave another version of it
)

// DocumentWriter adds documents to one corpus, inside the caller's transaction.
// Each document of earlier imports can stand for one new document only, so
// that a file's own repeated rows are all kept, and none is added twice.
type DocumentWriter struct {
	statements
	corpus                 string
	insert, update, origin *sqlite.Stmt
	byContent, byPlace     origins
	claimed                map[int64]bool
}

// origins are earlier imports, in order of hash.
type origins []origin

type origin struct {
	hash, document int64
	taken          int // in the first of a run of equal hashes: how many of them were tried
}

func (o origins) sort() {
	slices.SortFunc(o, func(a, b origin) int { return cmp.Or(cmp.Compare(a.hash, b.hash), cmp.Compare(a.document, b.document)) })
}

func (o origins) find(hash int64) (first int, found bool) {
	return slices.BinarySearchFunc(o, hash, func(a origin, hash int64) int { return cmp.Compare(a.hash, hash) })
}

// NewDocumentWriter creates the corpus if it is new. The caller closes the writer.
func NewDocumentWriter(ctx context.Context, conn *sqlite.Conn, corpus, description string) (*DocumentWriter, error) {
	w := &DocumentWriter{statements: statements{conn: conn}, corpus: corpus, claimed: map[int64]bool{}}
	err := conn.Exec(ctx, `INSERT INTO main.corpora VALUES (?1, nullif(?2, ''))
		ON CONFLICT (name) DO UPDATE SET description = ?2 WHERE ?2 <> ''`, corpus, description)
	if err != nil {
		return nil, err
	}
	err = conn.Each(ctx, `SELECT d.id, o.content, o.place FROM main.documents d JOIN lsdb_origins o ON o.document = d.id WHERE d.corpus = ?`,
		[]any{corpus}, func(row *sqlite.Stmt) error {
			w.byContent = append(w.byContent, origin{hash: row.Int(1), document: row.Int(0)})
			if place := row.Int(2); place != 0 {
				w.byPlace = append(w.byPlace, origin{hash: place, document: row.Int(0)})
			}
			return nil
		})
	if err != nil {
		return nil, err
	}
	w.byContent.sort()
	w.byPlace.sort()
	w.insert = w.prepare(ctx, `INSERT INTO main.documents (corpus, name, text, meta) VALUES (?, ?, ?, ?)`)
	w.update = w.prepare(ctx, `UPDATE main.documents SET text = ?, meta = ? WHERE id = ?`)
	w.origin = w.prepare(ctx, `INSERT OR REPLACE INTO lsdb_origins VALUES (?, ?, ?)`)
	if w.err != nil {
		w.Close()
	}
	return w, w.err
}

// Add stores a document unless an earlier import did, and returns its id.
func (w *DocumentWriter) Add(document *NewDocument) (id int64, outcome Outcome, err error) {
	if id, found := w.claimSame(document.Content); found {
		return id, Unchanged, nil
	}
	if earlier, found := w.claimVersion(document.Place); found {
		id, outcome, err = earlier, Updated, w.update.Bind(document.Text, document.Meta, earlier).Exec()
	} else {
		w.insert.BindText(1, w.corpus)
		bindOptional(w.insert, 2, document.Name)
		w.insert.BindText(3, document.Text)
		w.insert.BindText(4, document.Meta)
		err = w.insert.Exec()
		id = w.conn.LastInsertID()
	}
	if err != nil {
		return 0, outcome, err
	}
	return id, outcome, bindInts(w.origin, 1, id, document.Content, document.Place).Exec()
}

func (w *DocumentWriter) claimSame(content int64) (id int64, found bool) {
	first, found := w.byContent.find(content)
	for found {
		next := first + w.byContent[first].taken
		if next == len(w.byContent) || w.byContent[next].hash != content {
			break
		}
		w.byContent[first].taken++
		if id = w.byContent[next].document; !w.claimed[id] {
			w.claimed[id] = true
			return id, true
		}
	}
	return 0, false
}

// claimVersion finds the document that came from a place. A name that the
// file gave to several documents identifies none, so none is overwritten.
func (w *DocumentWriter) claimVersion(place int64) (id int64, found bool) {
	at, found := w.byPlace.find(place)
	if !found || at+1 < len(w.byPlace) && w.byPlace[at+1].hash == place || w.claimed[w.byPlace[at].document] {
		return 0, false
	}
	w.claimed[w.byPlace[at].document] = true
	return w.byPlace[at].document, true
}
