package serve

import (
	"bytes"
	"io"
	"log/slog"
	"sync"
	"time"
)

// Log is a JSON logger that never waits for its reader. While the reader is too far behind, lines are dropped and counted.
type Log struct {
	*slog.Logger
	lines *logBuffer
}

// NewLog starts writing to out. Call [Log.Close] before the program ends.
func NewLog(out io.Writer) Log {
	lines := &logBuffer{wake: make(chan struct{}, 1), done: make(chan struct{})}
	go lines.copyTo(out)
	return Log{Logger: slog.New(slog.NewJSONHandler(lines, nil)), lines: lines}
}

// Dropped returns how many lines have been dropped.
func (l Log) Dropped() int {
	l.lines.mu.Lock()
	defer l.lines.mu.Unlock()
	return l.lines.dropped
}

// Close writes what is left, unless the reader has stalled.
func (l Log) Close() {
	l.lines.mu.Lock()
	l.lines.closed = true
	l.lines.mu.Unlock()
	l.lines.signal()
	select {
	case <-l.lines.done:
	case <-time.After(logFlushTimeout):
	}
}

type logBuffer struct {
	wake, done chan struct{}

	mu      sync.Mutex
	pending []byte
	dropped int
	closed  bool
}

// Write takes one whole line, as slog writes them.
func (b *logBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	if len(b.pending) < maxLogBytes {
		b.pending = append(b.pending, line...)
	} else {
		b.dropped++
	}
	b.mu.Unlock()
	b.signal()
	return len(line), nil
}

func (b *logBuffer) signal() {
	select {
	case b.wake <- struct{}{}:
	default:
	}
}

func (b *logBuffer) copyTo(out io.Writer) {
	defer close(b.done)
	var lines []byte
	for reported, closed := 0, false; !closed; {
		<-b.wake
		b.mu.Lock()
		lines, b.pending = b.pending, lines[:0]
		dropped := b.dropped
		closed = b.closed
		b.mu.Unlock()

		batch := bytes.NewBuffer(lines)
		if dropped > reported {
			slog.New(slog.NewJSONHandler(batch, nil)).Warn("log lines were dropped, as they were not read in time", "lines", dropped-reported)
			reported = dropped
		}
		_, _ = batch.WriteTo(out) // there is nowhere to report that the log fails
		if !closed {
			time.Sleep(logPause) // so that a busy server writes many lines at once
		}
	}
}
