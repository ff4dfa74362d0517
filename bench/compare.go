package main

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// The servers take turns, so that a slow spell of the machine falls on all of them.
const rounds = 3

// comparison holds the CPU for one search call on each server, and the time for the search alone.
type comparison struct {
	replyBytes                   int
	ours, framework, stock, bare time.Duration
	index, fts                   timings
}

func (b *bench) compare(server *process, size int, searches [][]byte) (*comparison, error) {
	reply, err := typicalReply(server, searches)
	if err != nil {
		return nil, err
	}
	c := &comparison{replyBytes: len(reply)}
	replyFile := filepath.Join(b.Work, "reply.json")
	self, err := os.Executable()
	if err := errors.Join(err, os.WriteFile(replyFile, reply, 0o600)); err != nil {
		return nil, err
	}
	totals := map[*process]*time.Duration{server: &c.ours}
	for kind, total := range map[string]*time.Duration{frameworkServer: &c.framework, stockServer: &c.stock, bareServer: &c.bare} {
		reference, err := launchServer(exec.Command(self, "--reference", kind, "--reply", replyFile))
		if err != nil {
			return nil, err
		}
		defer reference.stop()
		totals[reference] = total
	}

	for range rounds {
		for p, total := range totals {
			spent, err := cpuFor(p, searches)
			if err != nil {
				return nil, err
			}
			*total += spent / time.Duration(rounds*len(searches))
		}
	}
	c.index, c.fts, err = b.searchAlone(size)
	return c, err
}

// typicalReply returns the reply whose length is nearest to the mean.
func typicalReply(server *process, searches [][]byte) ([]byte, error) {
	var replies [][]byte
	total := 0
	for _, body := range searches {
		reply, err := server.call(body)
		if err != nil {
			return nil, err
		}
		replies, total = append(replies, reply), total+len(reply)
	}
	distance := func(reply []byte) int {
		difference := len(reply) - total/len(replies)
		return max(difference, -difference)
	}
	return slices.MinFunc(replies, func(a, b []byte) int { return cmp.Compare(distance(a), distance(b)) }), nil
}

func cpuFor(server *process, bodies [][]byte) (time.Duration, error) {
	before, errBefore := server.cpu()
	_, err := server.callAll(bodies)
	after, errAfter := server.cpu()
	return after - before, errors.Join(errBefore, err, errAfter)
}
