package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"runtime/pprof"
	"strconv"
	"strings"
	"time"

	"lsdb/sqlfuncs"
)

// timing is one run, in seconds and bytes. A zero wall time means that there was no run.
type timing struct {
	wall, cpu float64
	peak      int64
}

// fastest repeats a quick job, as noise only ever adds time.
func fastest(run func() timing) timing {
	const mostRuns, enough = 7, 1500 * time.Millisecond
	start := time.Now()
	best := run()
	for runs := 1; runs < mostRuns && time.Since(start) < enough; runs++ {
		if next := run(); next.wall < best.wall {
			best = next
		}
	}
	return best
}

// freshStore returns the path of a copy of the prepared store.
func (e *Env) freshStore(job Job) string {
	if job.InMemory {
		return ":memory:"
	}
	if _, err := os.Stat(e.Store()); err != nil {
		e.Run("SELECT 1")
	}
	must(copyFile(e.Path("run.db"), e.Store()))
	return e.Path("run.db")
}

// copyFile waits for the disk, or the timed run's first commit would pay for the copy.
func copyFile(to, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Sync(), target.Close())
}

func (e *Env) timeCommand(job Job) timing {
	commands := job.Commands
	if commands == nil && job.SQL == "" {
		return timing{}
	} else if commands == nil {
		commands = []string{job.SQL}
	}
	return fastest(func() timing {
		args := []string{e.binary}
		if job.Threads > 0 {
			args = append(args, "--threads", strconv.Itoa(job.Threads))
		}
		run, err := e.timeProcess(append(append(args, e.freshStore(job)), commands...))
		must(err)
		return run
	})
}

// timeGo times the job on an open connection.
func (e *Env) timeGo(job Job) timing {
	work := job.Go
	if work == nil && job.SQL == "" {
		return timing{}
	} else if work == nil {
		work = func(ctx context.Context, db *sql.DB) error { return drain(ctx, db, job.SQL) }
	}
	return fastest(func() timing {
		db, err := sqlfuncs.Open(e.freshStore(job), sqlfuncs.Threads(job.Threads))
		must(err)
		defer db.Close()
		debug.FreeOSMemory()
		defer startProfile()()
		start, cpu := time.Now(), ownCPU()
		must(work(e.Ctx, db))
		return timing{wall: time.Since(start).Seconds(), cpu: ownCPU() - cpu}
	})
}

var profilePath string

func startProfile() (stop func()) {
	if profilePath == "" {
		return func() {}
	}
	file, err := os.Create(profilePath)
	must(err)
	must(pprof.StartCPUProfile(file))
	return func() {
		pprof.StopCPUProfile()
		must(file.Close())
	}
}

func drain(ctx context.Context, db *sql.DB, query string) error {
	rows, err := db.QueryContext(ctx, query)
	if err != nil {
		return err
	}
	for rows.Next() {
		continue
	}
	return errors.Join(rows.Err(), rows.Close())
}

func (e *Env) timePeer(peer Peer) (best timing, err error) {
	if !peer.SelfTimed {
		best = fastest(func() timing {
			run, failure := e.timeProcess(peer.Command)
			err = errors.Join(err, failure)
			return run
		})
		return best, err
	}
	output, err := exec.CommandContext(e.Ctx, peer.Command[0], peer.Command[1:]...).Output()
	if err != nil {
		return best, withStderr(err)
	}
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	_, err = fmt.Sscan(lines[len(lines)-1], &best.wall, &best.cpu)
	return best, err
}

// launcherVariable makes this program start and time another. Linux counts a
// parent's memory in its child's peak, so the parent must be a small process.
const launcherVariable = "LSDB_BENCH_LAUNCHER"

func (e *Env) timeProcess(args []string) (run timing, err error) {
	self, err := os.Executable()
	if err != nil {
		return run, err
	}
	launcher := exec.CommandContext(e.Ctx, self, args...)
	launcher.Env = append(os.Environ(), launcherVariable+"=1")
	output, err := launcher.Output()
	if err != nil {
		return run, withStderr(err)
	}
	_, err = fmt.Sscan(string(output), &run.wall, &run.cpu, &run.peak)
	return run, err
}

func launch(args []string) int {
	command := exec.Command(args[0], args[1:]...)
	command.Stderr = os.Stderr
	start := time.Now()
	if err := command.Run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	state := command.ProcessState
	fmt.Println(time.Since(start).Seconds(), (state.UserTime() + state.SystemTime()).Seconds(), peakMemory(state))
	return 0
}
