package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const unknownTotal = -1

// showProgress draws a bar until done is called, if someone is watching. A log or a pipe gets nothing.
func showProgress(con console, what string, total int) (advance func(steps int), done func()) {
	screen, ok := con.err.(*os.File)
	if !ok || !term.IsTerminal(int(screen.Fd())) || total == 0 {
		return func(int) {}, func() {}
	}
	bar := progressbar.NewOptions(total,
		progressbar.OptionSetWriter(screen),
		progressbar.OptionSetDescription(what),
		progressbar.OptionSetWidth(25),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionClearOnFinish(),
	)
	return func(steps int) { _ = bar.Add(steps) }, func() { _ = bar.Finish() }
}
