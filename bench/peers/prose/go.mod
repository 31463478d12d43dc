module lsdb/bench/peers/prose

go 1.26.0

require (
	github.com/jdkato/prose/v3 v3.3.1
	gopkg.in/neurosnap/sentences.v1 v1.0.6 // indirect
)
