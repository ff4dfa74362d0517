package background

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestRepeatOutlastsPanicsAndLogsThemOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(t.Context(), 90*time.Minute)
		defer stop()
		var log strings.Builder
		var minutes []int
		start := time.Now()
		Repeat(ctx, slog.New(slog.NewJSONHandler(&log, nil)), "tidying", time.Hour, func(context.Context) error {
			if minutes = append(minutes, int(time.Since(start).Minutes())); len(minutes) <= 2 {
				panic("somebody's bio")
			}
			return nil
		})
		if want := []int{0, 1, 2, 62}; !slices.Equal(minutes, want) {
			t.Errorf("ran at minutes %v, want %v", minutes, want)
		}
		if text := log.String(); strings.Count(text, "tidying failed") != 1 || strings.Count(text, "tidying works again") != 1 ||
			!strings.Contains(text, "background_test.go") || strings.Contains(text, "somebody's bio") {
			t.Error(text)
		}
	})
}
