// Command prose times jdkato/prose on a file, and prints "WALL CPU" in seconds.
//
//	prose given FILE   a sentence to a line, with spaces between its words
//	prose raw FILE     a document to a line
//
// It is a module of its own, so that lsdb does not depend on its peer.
package main

import (
	"fmt"
	"log"
	"math"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/jdkato/prose/v3"
	"github.com/jdkato/prose/v3/tag"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: prose given|raw FILE")
	}
	content, err := os.ReadFile(os.Args[2])
	check(err)
	lines := strings.Split(string(content), "\n")
	job := func() {
		for _, line := range lines {
			_, err := prose.NewDocument(line, prose.WithExtraction(false))
			check(err)
		}
	}
	tagger, err := tag.New()
	check(err)
	if os.Args[1] == "given" {
		sentences := make([][]prose.Token, len(lines))
		for i, line := range lines {
			for word := range strings.FieldsSeq(line) {
				sentences[i] = append(sentences[i], prose.Token{Text: word})
			}
		}
		job = func() {
			for _, sentence := range sentences {
				tagger.TagTokens(sentence)
			}
		}
	}
	leastWall, leastCPU := math.Inf(1), math.Inf(1)
	for range 3 {
		start, before := time.Now(), cpuSeconds()
		job()
		leastWall, leastCPU = min(leastWall, time.Since(start).Seconds()), min(leastCPU, cpuSeconds()-before)
	}
	fmt.Println(leastWall, leastCPU)
}

func cpuSeconds() float64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
