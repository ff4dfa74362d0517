// Package background runs the work that no caller waits for, so that its failures are logged and end nothing else.
package background

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"
)

const longestRetryPause = time.Minute

// Repeat runs a task at once and then after each pause, which a failure shortens, until ctx ends.
// It logs only the start and the end of a run of failures.
func Repeat(ctx context.Context, logger *slog.Logger, name string, pause time.Duration, task func(context.Context) error) {
	for failing := false; ctx.Err() == nil; {
		err := Guard(func() error { return task(ctx) })
		switch {
		case ctx.Err() != nil:
		case err != nil && !failing:
			logger.Error(name+" failed, and will be tried again", "error", err)
		case err == nil && failing:
			logger.Info(name + " works again")
		}
		wait := pause
		if failing = err != nil; failing {
			wait = min(pause, longestRetryPause)
		}
		if Sleep(ctx, wait) != nil {
			return
		}
	}
}

// Guard turns a panic, which on a goroutine of its own would end the process, into an error.
// That says where it happened but not its value, which may hold somebody's data.
func Guard(task func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic with a value of type %T\n%s", value, debug.Stack())
		}
	}()
	return task()
}

// Sleep waits for a while, or returns the error of a ctx that ends first.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
