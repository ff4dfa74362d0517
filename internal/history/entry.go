package history

import (
	"math"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search"
)

// entry is a point as it is kept in memory, in a quarter of the space.
type entry struct {
	day     day
	score   float32
	rank    int32
	figures packedFigures
}

func entryOf(p *Point) entry {
	return entry{day: dayOf(p.Day), score: float32(p.Score), rank: int32(p.Rank), figures: pack(&p.Figures)}
}

// packedFigures are the figures that the score is made of.
type packedFigures struct {
	counts     [8]int32
	acceptRate float32
}

const unknown = -1

func scoredCounts(f *profile.Figures) [8]*profile.Figure {
	return [...]*profile.Figure{&f.Stars, &f.Commits, &f.Forks, &f.Watchers, &f.Followers, &f.SOReputation, &f.SOAnswers, &f.SOBadges}
}

func pack(f *profile.Figures) packedFigures {
	packed := packedFigures{acceptRate: float32(f.SOAcceptRate)}
	for i, count := range scoredCounts(f) {
		packed.counts[i] = unknown
		if count.Known {
			packed.counts[i] = int32(min(count.Value, math.MaxInt32))
		}
	}
	return packed
}

// gain returns the points that a person's score has risen by since the entry. It is 0 unless
// their own figures rose too, since a score also rises when someone above them leaves.
func (e *entry) gain(person *search.Standing, maxima *profile.Maxima) float64 {
	points := math.Round((person.Score-float64(e.score))*10) / 10
	if points <= 0 {
		return 0
	}
	present := pack(&person.Figures)
	if present == e.figures {
		return 0
	}
	// A figure that was unknown then is taken to have been what it is now.
	now, then := person.Figures, person.Figures
	for i, count := range scoredCounts(&then) {
		if was := e.figures.counts[i]; was != unknown && was != present.counts[i] {
			count.Value = int64(was)
		}
	}
	if was := e.figures.acceptRate; was != 0 && was != present.acceptRate {
		then.SOAcceptRate = float64(was)
	}
	// Some figures may have risen and others fallen, so both sets are weighed on one scale that holds them.
	scale := *maxima
	scale.Include(&now)
	scale.Include(&then)
	if exactScore(&now, &scale) <= exactScore(&then, &scale) {
		return 0
	}
	return points
}

func exactScore(figures *profile.Figures, maxima *profile.Maxima) (total float64) {
	for _, points := range maxima.Score(figures).Points {
		total += points
	}
	return total
}
