package main

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// report prints Markdown tables.
func report(out io.Writer, results []result) {
	row := func(label string, cell func(r result) string) {
		fmt.Fprintf(out, "| %s |", label)
		for _, r := range results {
			fmt.Fprintf(out, " %s |", cell(r))
		}
		fmt.Fprintln(out)
	}
	// growing shows a time beside its ratio to that at a tenth of the size.
	growing := func(label string, measure func(r result) time.Duration) {
		row(label, func(r result) string {
			for _, smaller := range results {
				if 10*smaller.size == r.size && smaller.rich == r.rich {
					return fmt.Sprintf("%s (%s)", short(measure(r)), ratio(measure(r), measure(smaller)))
				}
			}
			return short(measure(r))
		})
	}
	row("Profiles", func(r result) string {
		if r.rich {
			return fmt.Sprint(r.size, " rich")
		}
		return fmt.Sprint(r.size)
	})
	fmt.Fprintln(out, strings.Repeat("|---", len(results)+1)+"|")
	for i, measured := range results[0].medians {
		growing("Median `"+measured.tool+"`", func(r result) time.Duration { return r.medians[i].median })
	}
	growing("Start-up", func(r result) time.Duration { return r.startUp.took })
	growing("Import", func(r result) time.Duration { return r.imported.took })
	growing("Export", func(r result) time.Duration { return r.exported.took })
	row("Start-up against export, by time and by CPU", func(r result) string {
		return ratio(r.startUp.took, r.exported.took) + " and " + ratio(r.startUp.cpu, r.exported.cpu)
	})
	row("Peak memory of import", func(r result) string { return megabytes(r.imported.peak) })
	row("Peak memory of export", func(r result) string { return megabytes(r.exported.peak) })
	row("Peak memory of start-up", func(r result) string { return perProfile(r.startUp.peak, r.size) })
	row("Memory of the server at the end", func(r result) string { return perProfile(r.resident, r.size) })
	row("Peak memory of the server", func(r result) string { return perProfile(r.peak, r.size) })
	row("p99 of search, quiet", func(r result) string { return short(r.quiet.percentile(99)) })
	row("p99 of search, under change", func(r result) string {
		return fmt.Sprintf("%s (%s)", short(r.changing.percentile(99)), ratio(r.changing.percentile(99), r.quiet.percentile(99)))
	})
	row("Slowest search under change", func(r result) string { return short(r.changing.percentile(100)) })
	for _, r := range results {
		if r.comparison != nil {
			r.comparison.report(out, r.size)
		}
	}
}

func (c *comparison) report(out io.Writer, size int) {
	fmt.Fprintf(out, "\n| At %d profiles | devglobe | Other | Ratio |\n|---|---|---|---|\n", size)
	row := func(label string, ours, other time.Duration, ratio string) {
		fmt.Fprintf(out, "| %s | %s | %s | %s |\n", label, short(ours), short(other), ratio)
	}
	call := fmt.Sprintf("CPU for a call with a %.1f KB reply, against ", float64(c.replyBytes)/1000)
	row(call+"the stock server", c.ours, c.stock, ratio(c.ours, c.stock))
	row("The same without a search, against the stock server", c.framework, c.stock, ratio(c.framework, c.stock))
	row(call+"bare `net/http`", c.ours, c.bare, ratio(c.ours, c.bare))
	row("Mean search alone, against FTS5", c.index.mean(), c.fts.mean(), ratio(c.fts.mean(), c.index.mean())+" faster")
	median, ftsMedian := c.index.percentile(50), c.fts.percentile(50)
	row("Median search alone, against FTS5", median, ftsMedian, ratio(ftsMedian, median)+" faster")
}

func short(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.3g ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.3g s", d.Seconds())
}

func ratio(a, b time.Duration) string { return fmt.Sprintf("%.3g×", float64(a)/float64(b)) }

func megabytes(bytes uint64) string { return fmt.Sprintf("%.0f MB", float64(bytes)/1e6) }

func perProfile(bytes uint64, size int) string {
	return fmt.Sprintf("%s, %.2f KB each", megabytes(bytes), float64(bytes)/1000/float64(size))
}
