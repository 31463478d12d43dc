package main

import (
	"bufio"
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"lsdb/engine/parallel"
)

// Case is one benchmark.
type Case struct {
	// Name starts with the topic, as in "means: classical test".
	Name string
	// FixedSize marks a job on a given data set, which has no larger form.
	FixedSize bool
	// Prepare makes the inputs, Env.Scale times their usual size, and fills the store.
	Prepare func(e *Env) Job
}

// Job is what is timed. Every run starts from a copy of the prepared store, so the cache is cold.
type Job struct {
	// Size describes the input, as in "200,000 × 50".
	Size string
	// SQL is one statement, run through the command line and through Go.
	SQL string
	// Commands take SQL's place on the command line, and Go in Go, for a job that is no query.
	Commands []string
	Go       func(ctx context.Context, db *sql.DB) error
	// InMemory runs on an empty store in memory instead of the prepared one.
	InMemory bool
	// Threads limits lsdb's threads; 0 means every core.
	Threads int
	Peers   []Peer
}

// Peer is another tool doing the same job.
type Peer struct {
	Name    string
	Command []string
	// SelfTimed peers leave their start-up out: their last line is "WALL CPU" in
	// seconds, as peers/timing.py and peers/timing.R print it.
	SelfTimed bool
}

// Env is a case's scratch folder and tools. Its methods panic on failure, which fails the case alone.
type Env struct {
	Ctx   context.Context
	Scale int

	binary string
	shared string
	dir    string
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// Path names a file in the case's scratch folder.
func (e *Env) Path(name string) string { return filepath.Join(e.dir, name) }

// Store is the path of the prepared store.
func (e *Env) Store() string { return e.Path("prepared.db") }

// Data names a file under LSDB_DATA.
func (e *Env) Data(path ...string) string {
	root := os.Getenv("LSDB_DATA")
	if root == "" {
		panic("set LSDB_DATA to the folder of public data sets")
	}
	return filepath.Join(append([]string{root}, path...)...)
}

// Write makes a scratch file and returns its path.
func (e *Env) Write(name string, write func(w *bufio.Writer)) string {
	file, err := os.Create(e.Path(name))
	must(err)
	w := bufio.NewWriterSize(file, 1<<16)
	write(w)
	must(errors.Join(w.Flush(), file.Close()))
	return file.Name()
}

// Run runs SQL and dot commands on the prepared store, untimed, and returns their output.
func (e *Env) Run(commands ...string) string {
	command := exec.CommandContext(e.Ctx, e.binary, append([]string{e.Store()}, commands...)...)
	output, err := command.Output()
	must(withStderr(err))
	return string(output)
}

// Once prepares the store with fill, or copies the one that an earlier case
// prepared under the same name and scale.
func (e *Env) Once(name string, fill func()) {
	kept := filepath.Join(e.shared, fmt.Sprintf("%s-%d.db", name, e.Scale))
	if _, err := os.Stat(kept); err == nil {
		must(copyFile(e.Store(), kept))
		return
	}
	fill()
	must(copyFile(kept, e.Store()))
}

// Python is a self-timed peer in bench/peers.
func Python(name, script string, args ...string) Peer {
	return scriptPeer(name, cmp.Or(os.Getenv("LSDB_PYTHON"), "python3"), script, args)
}

// R is a self-timed peer in bench/peers.
func R(name, script string, args ...string) Peer {
	return scriptPeer(name, cmp.Or(os.Getenv("LSDB_RSCRIPT"), "Rscript"), script, args)
}

func scriptPeer(name, interpreter, script string, args []string) Peer {
	return Peer{Name: name, Command: append([]string{interpreter, filepath.Join("bench", "peers", script)}, args...), SelfTimed: true}
}

func (e *Env) runCase(c Case, withPeers bool) (err error) {
	if e.dir, err = os.MkdirTemp(e.shared, "case"); err != nil {
		return err
	}
	defer os.RemoveAll(e.dir)
	return parallel.Protect(func() error {
		job := c.Prepare(e)
		row := result{name: c.Name, size: job.Size, command: e.timeCommand(job), inGo: e.timeGo(job)}
		if withPeers {
			for _, peer := range job.Peers {
				if timing, err := e.timePeer(peer); err != nil {
					fmt.Fprintf(os.Stderr, "%s: %s did not run: %v\n", c.Name, peer.Name, err)
				} else {
					row.peers = append(row.peers, peerResult{peer, timing})
				}
			}
		}
		row.print()
		return nil
	})
}

func withStderr(err error) error {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return fmt.Errorf("%w: %s", err, exit.Stderr)
	}
	return err
}

func buildCommand(ctx context.Context, dir string) (string, error) {
	binary := filepath.Join(dir, "lsdb")
	_, err := exec.CommandContext(ctx, "go", "build", "-o", binary, "lsdb/cmd/lsdb").Output()
	return binary, withStderr(err)
}
