package search

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/devglobe-mcp/devglobe/internal/profile"
)

func TestRareTraitsWeighMore(t *testing.T) {
	view := indexOf(t, crowd(
		invent("source", 1, uses("Go"), worksOn("acme/raft", 5, 5, "consensus", "paxos"), owns("dotfiles", 0)),
		invent("twin", 1, uses("Go"), worksOn("acme/raft", 5, 5, "consensus", "paxos"), owns("blog", 0)),
		invent("cousin", 1, uses("Go"), owns("notes", 0, "consensus")),
		invent("stranger", 5000, uses("Perl")),
	)...).View()
	source, _ := view.Lookup("source")
	var got []string
	for _, similar := range view.Similar(&source, 3) {
		got = append(got, fmt.Sprint(similar.Login, " ", similar.Closeness(), " ", similar.Reasons))
	}
	want := []string{
		fmt.Sprint("twin ", VerySimilar, " [Both work on acme/raft Shared topics: paxos, consensus Both use Go]"),
		fmt.Sprint("cousin ", Similar, " [Shared topics: consensus Both use Go]"),
		fmt.Sprint("extra109 ", Related, " [Both use Go]"),
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	stranger, _ := view.Lookup("stranger")
	if similar := view.Similar(&stranger, 3); len(similar) != 0 {
		t.Errorf("someone who shares nothing resembles %+v", similar)
	}
	common, _ := view.Lookup("extra1")
	if best := view.Similar(&common, 1)[0]; best.Closeness() != Related {
		t.Errorf("sharing only the commonest language gives a similarity of %v", best.Similarity)
	}
}

func TestRepositoryMatchOrder(t *testing.T) {
	withID := func(id int64) detail { return func(p *profile.Public) { p.GitHubID = id } }
	view := indexOf(t, crowd(
		invent("Founder", 0),
		invent("helper", 0),
		invent("reused", 0, withID(1)),
		invent("unlisted-by-github", 0, worksOn("founder/raft", 5, 2)),
		invent("peer", 0, uses("Go"), owns("log", 5, "consensus")),
	)...).View()
	repo := &Repository{
		RepositoryRef: profile.RepositoryRef{Owner: "founder", Name: "raft"}, Language: "Go", Topics: []string{"consensus"},
		Contributors: []Contributor{
			{GitHubID: 2, Login: "reused", Contributions: 2000},
			{Login: "helper", Contributions: 1200},
			{Login: "founder", Contributions: 1},
			{Login: "not-listed", Contributions: 1},
		},
	}
	var got [][]string
	for _, match := range view.MatchRepository(repo, 5) {
		got = append(got, slices.Insert(match.Why, 0, match.Login))
	}
	want := [][]string{
		{"Founder", "Owns founder/raft", "1 contribution to founder/raft"},
		{"helper", "1,200 contributions to founder/raft"},
		{"unlisted-by-github", "2 contributions to founder/raft (5 stars)"},
		{"peer", "Owns peer/log (5 stars, topic consensus)", "Top language is Go (100% of public work)"},
		{"extra109", "Top language is Go (100% of public work)"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
