package cli

import (
	"log/slog"
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestOnlyThisModuleReachesTheDefaultLog(t *testing.T) {
	var log strings.Builder
	logger := slog.New(ownRecords{slog.NewTextHandler(&log, nil)}).With("a", 1).WithGroup("b")
	logger.Warn("ours")
	library := slog.NewRecord(time.Now(), slog.LevelWarn, "theirs", reflect.ValueOf(strings.ToUpper).Pointer()+1)
	if err := logger.Handler().Handle(t.Context(), library); err != nil || !strings.Contains(log.String(), "ours") || strings.Contains(log.String(), "theirs") {
		t.Errorf("the log is %q (%v)", &log, err)
	}
}
