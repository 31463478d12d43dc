package cli

import (
	"fmt"
	"runtime/debug"

	"lsdb/migrations"
)

// version names the build, as the Go toolchain stamped it, and the store format that it writes.
func version() string {
	build := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		build = info.Main.Version
	}
	return fmt.Sprintf("lsdb %s, store format %d", build, migrations.Latest)
}
