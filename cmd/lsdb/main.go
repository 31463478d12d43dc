// Command lsdb runs SQL and dot commands on a store, from arguments, a script or a shell.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"lsdb/cmd/lsdb/internal/cli"
)

func main() {
	// A closed pipe then shows as an error, and the store is closed in good order.
	signal.Ignore(syscall.SIGPIPE)
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
