package main

import (
	"cmp"
	"fmt"
	"strings"
)

type result struct {
	name, size    string
	command, inGo timing
	peers         []peerResult
}

type peerResult struct {
	Peer
	timing
}

func printHeader() {
	fmt.Println("| Job | Size | Command line: wall, CPU | Peak | Go: wall, CPU | Peer: wall, CPU | Peer ÷ lsdb: wall, CPU |")
	fmt.Println("|---|---|---|---|---|---|---|")
}

func (r result) print() {
	var peers, ratios []string
	for _, peer := range r.peers {
		// Like with like: a peer that leaves its start-up out stands against an open connection.
		ours := cmp.Or(r.command, r.inGo)
		if peer.SelfTimed {
			ours = cmp.Or(r.inGo, r.command)
		}
		peers = append(peers, peer.Name+" "+peer.String())
		ratios = append(ratios, ratio(peer.wall/ours.wall)+", "+ratio(peer.cpu/ours.cpu))
	}
	peak := ""
	if r.command.peak > 0 {
		peak = fmt.Sprintf("%.0f MB", float64(r.command.peak)/1e6)
	}
	fmt.Printf("| %s | %s | %s | %s | %s | %s | %s |\n",
		r.name, r.size, r.command, peak, r.inGo, strings.Join(peers, "; "), strings.Join(ratios, "; "))
}

func (t timing) String() string {
	switch {
	case t.wall == 0:
		return ""
	case t.cpu == 0:
		return seconds(t.wall)
	}
	return seconds(t.wall) + ", " + seconds(t.cpu)
}

func seconds(s float64) string {
	if s < 1 {
		return rounded(s*1000) + " ms"
	}
	return rounded(s) + " s"
}

func ratio(r float64) string { return rounded(r) + "×" }

func rounded(x float64) string {
	if x < 10 {
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.0f", x)
}
