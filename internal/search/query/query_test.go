package query

import (
	"slices"
	"strings"
	"testing"

	"github.com/devglobe-mcp/devglobe/internal/place"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// census is a corpus written out as numbers.
type census struct {
	work, bios map[string]int // by label
	towns      []string
}

func (c census) Count(key string) int           { return countOf(c.work, key) + countOf(c.bios, key) }
func (c census) InRepositories(key string) bool { return countOf(c.work, key) > 0 }
func (c census) InNames(word string) bool       { return word == "evans" }
func (c census) HasFullName(name string) bool   { return name == "juliaevans" || name == "rustberlin" }
func (c census) HasLogin(login string) bool     { return login == "rust-bot" }
func (c census) HasRepository(name string) bool { return name == "pallets/flask" }

func (c census) Share(_, other string, _ int) bool { return other != "queue" }

func (c census) Residents(keys []place.Key) int {
	for _, town := range c.towns {
		if slices.Contains(place.Keys(place.Resolve(town)), keys[0]) {
			return 10
		}
	}
	return 0
}

func countOf(counts map[string]int, key string) int {
	for label, count := range counts {
		if vocabulary.KeyOf(label) == key {
			return count
		}
	}
	return 0
}

// summary writes a reading in short: "@" marks a place, "!" an intent, "-" an exclusion and "~" what is ignored.
func summary(r Reading) string {
	var parts []string
	for _, c := range r.Conditions {
		var labels []string
		for _, option := range c.Options {
			label, _, _ := strings.Cut(option.Label, ",")
			labels = append(labels, label)
		}
		part := strings.Join(slices.Compact(labels), "|")
		if c.Kind().IsPlace() {
			part = "@" + part
		} else if !c.Kind().IsSubject() {
			part = "!" + part
		}
		if c.Excluded {
			part = "-" + part
		}
		parts = append(parts, part)
	}
	for _, words := range r.Ignored {
		parts = append(parts, "~"+words)
	}
	return strings.Join(parts, "; ")
}

func TestRead(t *testing.T) {
	corpus := census{
		work: map[string]int{
			"javascript": 900, "javscript": 1, "scala": 500, "scalaz": 1, "phoenix": 20, "unity": 50, "zeppelin": 5, "learning": 50,
			"message": 40, "queue": 30, "message queue": 12, "memory": 90, "graph": 90, "memory graph": 1, "rust-analyzer": 2,
			"language server": 5, "search": 9, "chrome": 50, "extension": 40, "chrome extension": 20, "jackson": 30,
			"dynamic": 20, "programming": 99, "dynamic programming": 9,
		},
		bios:  map[string]int{"meticulous": 1},
		towns: []string{"Phoenix, AZ", "Heidelberg, Germany"},
	}
	for text, want := range map[string]string{
		"find me Ruby maintainers based in the United States": "Ruby; @United States",
		"Can you recommend a few React Native developers?":    "React Native",
		"k8s, golang and .NET people":                         "Kubernetes; Go; .NET",
		"Go, Rust or Zig in Berlin, Munich and Hamburg":       "Go|Rust|Zig; @Berlin|Munich|Hamburg",
		"C/C++ in Portland or Seattle":                        "C|C++; @Portland|Seattle",
		"Brazilian PHP devs":                                  "@Brazil; PHP",
		"北京的Python开发者":                                        "@Beijing; Python",
		"help us with Go in the US":                           "Go; @United States",

		"Java without Android or Spring":       "Java; -Android|Spring",
		"Java -android":                        "Java; -Android",
		"Rust developers outside Europe":       "Rust; -@Europe",
		"not in France and knows Rust":         "-@France; Rust",
		"no junior Rust developers":            "Rust; ~no junior",
		"Rust developers, not maintainers":     "Rust; ~not maintainers",
		"not only Rust but also Go developers": "Rust; Go",

		"Elixir developers in Phoenix": "Elixir; @Phoenix",
		"experts in Phoenix":           "Phoenix",
		"game developers in Unity":     "game development; Unity",
		"developers in Java":           "Java",
		"developers based in Java":     "@Java",
		"Swift Heidelberg":             "Swift; @Heidelberg",
		"Julia Evans":                  "Julia Evans",
		"Rust Berlin":                  "Rust; @Berlin",
		"Go developers in Qwzland":     "Go; @Qwzland",

		"Rust developers available for contract work": "Rust; !contract",
		"people open to mentoring or speaking":        "!mentoring|speaking",
		"developers looking for a job":                "!employment",
		"looking for open source developers":          "",
		"people who work on smart contracts":          "smart contracts",
		"Go developers who accept introductions":      "Go; !available",

		"message queues":                            "message queues",
		"memory graph":                              "memory; graph",
		"rust-analyzer":                             "rust-analyzer",
		"Rust-based tools":                          "Rust",
		"language server authors":                   "language server",
		"search":                                    "search",
		"search Go developers":                      "Go",
		"Kubernetes wranglers":                      "Kubernetes; ~wranglers",
		"Python, C/C++":                             "Python; C|C++",
		"Python developers, Django or Flask":        "Python; Django|Flask",
		"Go and 5 or more years of Rust":            "Go; Rust; ~5; ~years",
		"Chrome extension authors":                  "Chrome extension",
		"dynamic programming":                       "dynamic programming",
		"Jackson maintainers":                       "Jackson",
		"developers in Jackson":                     "@Jackson",
		"library authors":                           "library",
		"frontend developers":                       "frontend",
		"meticulous frontend React developers":      "React; ~meticulous; ~frontend",
		"someone who can untangle our Rust code":    "Rust; ~untangle",
		"ask rust-bot, or @Ada about pallets/flask": "rust-bot|@Ada; pallets/flask",

		"a Rust wizard to rewrite the billing engine":       "Rust; ~billing",
		"We're hosting a meetup and want Scala people":      "Scala; ~hosting; ~meetup",
		"a zeppelin expert for our message queue":           "zeppelin; ~message queue",
		"I need a Scala zeppelin developer":                 "Scala; zeppelin",
		"Scala developers who wrote a message queue":        "Scala; message queue",
		"Scala people, authors of the zeppelin project":     "Scala; zeppelin",
		"help with our Scala and zeppelin project":          "Scala; zeppelin",
		"someone for our zeppelin":                          "zeppelin",
		"I need a Phoenix developer":                        "Phoenix",
		"Elixir à Phoenix":                                  "Elixir; @Phoenix",
		"a legacy Scala app and need somebody":              "Scala; ~legacy",
		"I want to sponsor Scala people":                    "Scala; ~sponsor",
		"Scala people worth a call, bonus if local":         "Scala; ~local; ~worth; ~bonus",
		"we maintain a message queue and want Scala people": "Scala; ~message queue",
		"get in touch with Scala people about a graph":      "Scala; ~touch; ~graph",
		"someone to adopt our Chrome extension":             "Chrome; ~adopt",
		"Scala experts in memory, please":                   "Scala; memory",
		"find me qwzx people who know Scala":                "qwzx; Scala",
		"find people who know Scala and qwzx":               "Scala; qwzx",
		"Scala people with spare memory":                    "Scala; ~spare; ~memory",
		"Scala people with memory experience":               "Scala; memory",
		"Scala people who work on origami":                  "Scala; origami",
		"find me Scala graph people":                        "Scala; graph",
		"Scala origami":                                     "Scala; origami",
		"Qwzx Corp is hiring Scala people":                  "Scala; ~Qwzx; ~Corp",
		"scale":                                             "scale",
		"Scala people with queue experience":                "Scala; ~queue",
		"Scala queue":                                       "Scala; queue",
		"Scala people for a charity":                        "Scala; ~charity",
		"Scala people from the UK, academia or industry":    "Scala; @United Kingdom; ~academia or industry",
		"Scala contributors to cite":                        "Scala; ~cite",
		"Scala qwzx":                                        "Scala; qwzx",
		"Scala Entwickler in der Schweiz":                   "Scala; @Switzerland",
		"desenvolvedores Scala no Brasil":                   "Scala; @Brazil",
		"Scala developers, no Brazil":                       "Scala; -@Brazil",

		"Pyhton enginers in Germny": "Python; @Germany",
		"kubarnetis":                "Kubernetes",
		"machine lerning":           "machine learning",
		"zepelin":                   "zeppelin",
		"javscript":                 "JavaScript",
		"scalaz":                    "scalaz",
		"trust":                     "trust",
	} {
		reading, err := Read(text, false, corpus)
		if got := summary(reading); err != nil || got != want {
			t.Errorf("%q:\n got %q, %v\nwant %q", text, got, err, want)
		}
	}
}

func TestEachPhraseOfTheGrammarHasOneRole(t *testing.T) {
	for section, line := range vocabulary.Sections(grammarTable) {
		phrases, _, _ := strings.Cut(line, " > ")
		for phrase := range strings.SplitSeq(phrases, ", ") {
			words := vocabulary.Split(nil, phrase)
			if meaning, length := senseAt(words); meaning.role != role(section) || length != len(words) {
				t.Errorf("%q is listed as %s, but read as %s", phrase, section, meaning.role)
			}
		}
	}
}
