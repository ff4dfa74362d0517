package server

import "time"

// The limits of the edge, each well above real use. docs/limits.md lists them for operators.
const (
	maxBodyBytes   = 256 << 10
	maxHeaderBytes = 32 << 10
	maxNesting     = 64
	maxBatchLength = 20
	maxInFlight    = 1024
	// The callers heard from least recently are forgotten first, which at worst refills their allowance.
	maxTrackedCallers = 100_000

	maxStdioInFlight = 64
	maxLineBytesKept = 4 << 20

	headerTimeout = 5 * time.Second
	readTimeout   = 15 * time.Second
	writeTimeout  = 60 * time.Second
	idleTimeout   = 90 * time.Second
	stopTimeout   = 20 * time.Second
)
