package profile

import "math"

// Part is one of the things that the score measures.
type Part int

// The parts of the score.
const (
	PartStars Part = iota
	PartCommits
	PartReach
	PartReputation
	PartEngagement
	PartCommunity
	partCount
)

var parts = [partCount]struct {
	label  string
	weight float64
}{
	PartStars:      {"Stars", 0.20},
	PartCommits:    {"Commits", 0.20},
	PartReach:      {"Forks and watchers", 0.15},
	PartReputation: {"Stack Overflow reputation", 0.25},
	PartEngagement: {"Stack Overflow engagement", 0.15},
	PartCommunity:  {"Followers and badges", 0.05},
}

// String is the part's name as people read it.
func (p Part) String() string { return parts[p].label }

// Measures holds one number for each [Part].
type Measures [partCount]float64

// Measures combines the figures into the quantity behind each part.
func (f *Figures) Measures() Measures {
	return Measures{
		PartStars:      float64(f.Stars.Value),
		PartCommits:    float64(f.Commits.Value),
		PartReach:      float64(f.Forks.Value) + float64(f.Watchers.Value),
		PartReputation: float64(f.SOReputation.Value),
		PartEngagement: f.SOAcceptRate / 100 * float64(f.SOAnswers.Value),
		PartCommunity:  float64(f.Followers.Value) + float64(f.SOBadges.Value),
	}
}

// Maxima are the largest measures among listed profiles. Scores are relative to them.
type Maxima Measures

// Include raises the maxima to cover one more person.
func (m *Maxima) Include(figures *Figures) {
	for part, measure := range figures.Measures() {
		m[part] = max(m[part], measure)
	}
}

// Score is a score from 0 to 100 and how it came about.
type Score struct {
	Total    float64  // rounded to one decimal, so that people who show the same score do tie
	Points   Measures // what each part adds to the total
	Possible Measures // the most that each part could add for this person
}

// Score rates the figures against the maxima. A figure above its maximum counts as the maximum.
func (m *Maxima) Score(figures *Figures) Score {
	measures := figures.Measures()
	onStackOverflow := measures[PartReputation] > 0 || figures.SOAnswers.Value > 0
	var score Score
	for part := range partCount {
		weight := parts[part].weight
		if !onStackOverflow {
			if part == PartReputation || part == PartEngagement {
				continue
			}
			weight /= 1 - parts[PartReputation].weight - parts[PartEngagement].weight
		}
		score.Possible[part] = 100 * weight
		score.Points[part] = 100 * weight * share(part, measures[part], m[part])
		score.Total += score.Points[part]
	}
	score.Total = math.Round(score.Total*10) / 10
	return score
}

func share(part Part, measure, maximum float64) float64 {
	switch {
	case maximum <= 0 || measure <= 0:
		return 0
	case measure >= maximum:
		return 1
	case part == PartEngagement:
		return measure / maximum
	default:
		return math.Log1p(measure) / math.Log1p(maximum)
	}
}
