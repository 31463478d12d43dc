package linear

type guide struct{}
