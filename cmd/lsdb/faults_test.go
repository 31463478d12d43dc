//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"lsdb/internal/testkit"
)

// asCommand makes the test binary act as lsdb, so that tests can kill a real process.
const asCommand = "LSDB_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	os.Exit(m.Run())
}

// workshop is a folder with a store, a table to import and texts to tag.
type workshop struct {
	*testing.T
	dir string
}

const tableRows, documents = 40_000, 400

func newWorkshop(t *testing.T) workshop {
	w := workshop{t, t.TempDir()}
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("the a old green dog river mayor sees crosses likes quickly and of in , .")
	table, texts := bytes.NewBufferString("a,b,c\n"), bytes.NewBufferString("body\n")
	for row := range tableRows {
		fmt.Fprintf(table, "%d,%g,%s\n", row, random.Float64(), words[random.IntN(10)])
	}
	for range documents {
		texts.WriteString(`"`)
		for range 200 {
			texts.WriteString(words[random.IntN(len(words))] + " ")
		}
		texts.WriteString("\"\n")
	}
	testkit.Must(t, os.WriteFile(filepath.Join(w.dir, "table.csv"), table.Bytes(), 0o600))
	testkit.Must(t, os.WriteFile(filepath.Join(w.dir, "texts.csv"), texts.Bytes(), 0o600))
	columns := make([]string, 28)
	for i := range columns {
		columns[i] = fmt.Sprintf("(value * value * %d / 7 + value * %d) %% 1009 %% 2 AS x%d", 101+2*i, 3*i, i)
	}
	w.run("CREATE TABLE log (round)", "CREATE TABLE noise AS SELECT "+strings.Join(columns, ", ")+" FROM generate_series(1, 600)",
		".import table.csv imported", ".corpus add clean texts.csv --text body", ".tag clean")
	return w
}

// command runs lsdb on the store, after a prelude for sh.
func (w workshop) command(prelude string, script ...string) *exec.Cmd {
	self, err := os.Executable()
	testkit.Must(w, err)
	command := exec.CommandContext(w.Context(), "sh", append([]string{"-c", prelude + `exec "$@"`, "sh", self, "study.db"}, script...)...)
	command.Dir, command.Env = w.dir, append(os.Environ(), asCommand+"=1")
	return command
}

// run returns the last line of a script's output.
func (w workshop) run(script ...string) string {
	w.Helper()
	var messages bytes.Buffer
	command := w.command("", script...)
	command.Stderr = &messages
	output, err := command.Output()
	if err != nil {
		w.Errorf("%.80q failed: %v: %s", script, err, &messages)
	}
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	return lines[len(lines)-1]
}

// sound is a query that gives ok only if the store is whole and no job is half done.
var sound = fmt.Sprintf(`SELECT CASE
	WHEN (SELECT group_concat(integrity_check) FROM pragma_integrity_check) <> 'ok' THEN 'damaged'
	WHEN (SELECT count(*) FROM imported) <> %d THEN 'half an import'
	WHEN (SELECT count(*) FROM documents) %% %d <> 0 THEN 'half a corpus'
	WHEN EXISTS (SELECT 1 FROM tokens GROUP BY document HAVING count(*) <> 200) THEN 'half a document'
	ELSE 'ok' END`, tableRows, documents)

func (w workshop) wantSound(committed int) {
	w.Helper()
	if got, want := w.run("SELECT ("+sound+") || ' ' || count(*) FROM log"), fmt.Sprint("ok ", committed); got != want {
		w.Fatalf("the store's state and committed rows are %q, want %q", got, want)
	}
}

func (w workshop) wantOneFile() {
	w.Helper()
	if files, _ := filepath.Glob(filepath.Join(w.dir, "study.db*")); len(files) != 1 {
		w.Errorf("after a clean exit the store is %v, want one file", files)
	}
}

const search = "SELECT model FROM ucurve_select('noise', 'x0', 'search=exact seed=%d')"

func TestKillsLoseNothingCommitted(t *testing.T) {
	kills := 100
	if testing.Short() {
		kills = 6
	}
	w := newWorkshop(t)
	w.run(".corpus add news texts.csv --text body")
	random := rand.New(rand.NewPCG(3, 4))
	for round := range kills {
		// Each job repeats for longer than the wait, so that the kill always lands in one.
		job, longest := ".import table.csv imported --replace\n", 200*time.Millisecond
		switch round % 4 {
		case 1:
			job = ".tag news --replace\n"
		case 2:
			job = ".corpus drop news\n.corpus add news texts.csv --text body\n.tag news\n"
		case 3:
			job, longest = "BEGIN; CREATE TABLE found AS "+fmt.Sprintf(search, round)+"; ROLLBACK;\n", 900*time.Millisecond
		}
		command := w.command("", ".corpus add news texts.csv --text body", "INSERT INTO log VALUES (1)", "SELECT 'committed'", strings.Repeat(job, 200))
		output, err := command.StdoutPipe()
		testkit.Must(t, err)
		testkit.Must(t, command.Start())
		_, err = bufio.NewReader(output).ReadString('\n')
		testkit.Must(t, err)
		time.Sleep(time.Duration(random.Int64N(int64(longest))))
		testkit.Must(t, command.Process.Kill())
		if err := command.Wait(); err == nil || !strings.Contains(err.Error(), "killed") {
			t.Fatalf("round %d ended before the kill, with %v", round, err)
		}
		w.wantSound(round + 1)
	}
	const tags = "SELECT name, position, word, xpos FROM tokens JOIN documents ON id = document WHERE corpus = "
	differences := w.run(".corpus add news texts.csv --text body", ".tag news", "SELECT count(*) FROM ("+tags+"'clean' EXCEPT "+tags+"'news')")
	if differences != "0" {
		t.Errorf("%s tokens differ from those of a run that was never killed", differences)
	}
	w.wantOneFile()
}

// A limit on the size of files fails writes just as a full disk does, and needs no privilege.
func TestFullDiskLosesNothing(t *testing.T) {
	w := newWorkshop(t)
	w.run("INSERT INTO log VALUES (1)", ".export out.csv log")
	for _, job := range []string{
		".import table.csv imported --replace",
		".corpus add news texts.csv --text body",
		".tag clean --replace",
		"INSERT INTO log SELECT zeroblob(1000) FROM imported",
		".export out.csv imported",
		".backup copy.db",
	} {
		messages, err := w.command("ulimit -f 256; ", job).CombinedOutput()
		if text := string(messages); err == nil || !strings.Contains(text, "space") && !strings.Contains(text, "too large") {
			t.Errorf("%s ended with %v and said %q", job, err, text)
		}
		w.wantSound(1)
	}
	if exported, _ := os.ReadFile(filepath.Join(w.dir, "out.csv")); string(exported) != "round\n1\n" {
		t.Errorf("the earlier export now holds %.40q", exported)
	}
	w.wantOneFile()
}

func TestTwoWritersAndFourReaders(t *testing.T) {
	const rounds = 5
	w := newWorkshop(t)
	const selection = "SELECT model FROM ucurve_select('noise', 'x0', 'max_size=3')"
	want := w.run(selection, ".cache clear")
	var processes sync.WaitGroup
	for _, job := range []string{".import table.csv imported --replace", ".tag clean --replace"} {
		processes.Go(func() { w.run(strings.Repeat(job+"\nINSERT INTO log VALUES (1);\n", rounds)) })
	}
	for range 4 {
		processes.Go(func() {
			for range rounds {
				if state, model := w.run(sound), w.run(selection); state != "ok" || model != want {
					t.Errorf("a reader saw the state %q and the model %s, want ok and %s", state, model, want)
				}
			}
		})
	}
	processes.Wait()
	w.wantSound(2 * rounds)
	w.wantOneFile()
}
