package cli

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// The index is most of the heap and is quick to scan, so Go's default headroom of 100% would double it for little gain.
const (
	heapHeadroom         = 60 << 20
	leastHeadroomPercent = 10
	mostHeadroomPercent  = 50
)

// limitHeapHeadroom keeps the garbage collector's headroom in step with the live heap, until ctx ends.
func limitHeapHeadroom(ctx context.Context) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for tick, current := time.Tick(time.Second), 0; ; {
		metrics.Read(live)
		// Setting it stops the world.
		if percent := headroomPercent(live[0].Value.Uint64()); percent != current {
			debug.SetGCPercent(percent)
			current = percent
		}
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
	}
}

func headroomPercent(liveBytes uint64) int {
	return int(min(max(100*heapHeadroom/max(liveBytes, 1), leastHeadroomPercent), mostHeadroomPercent))
}
