package editor

import (
	"os"
	"path/filepath"

	"github.com/reeflective/readline"
)

// historyPath is LSDB_HISTORY if that is set, even to nothing, or else a file in the home folder.
func historyPath() string {
	if path, set := os.LookupEnv("LSDB_HISTORY"); set {
		return path
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, ".lsdb_history")
}

// longestEntry keeps a line of the file, which JSON may make six times longer,
// under the 64 KB at which the editor stops loading all later history.
const longestEntry = 10_000

type history struct{ readline.History }

func openHistory(path string) history {
	// A file that is not there yet gives an error, and a history that works.
	entries, _ := readline.NewHistoryFromFile(path)
	return history{entries}
}

func (h history) Write(entry string) (int, error) {
	if len(entry) > longestEntry {
		return h.Len(), nil
	}
	return h.History.Write(entry)
}
