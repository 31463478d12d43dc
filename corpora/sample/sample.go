// Package sample holds the corpus of the demo. A language model wrote it, and
// every story in it is invented. No built-in model was trained on it.
package sample

import _ "embed"

// Articles is a CSV file with the columns story, section, edition and body.
// Each story has an original edition and a plain one.
//
//go:embed articles.csv
var Articles string
