package serve

import "time"

// Values of [Config.CallsPerMinute].
const (
	DefaultCallsPerMinute = 1200
	NoLimit               = -1
)

// Each limit is well above real use. gen/docs/serving.md lists them.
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
