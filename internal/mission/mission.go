// Package mission finds one GitHub issue that a developer could start on today. It only reads.
package mission

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/github"
	"github.com/devglobe-mcp/devglobe/internal/profile"
)

const (
	issueActiveWithin = 90 * day
	pushedWithin      = 180 * day
	day               = 24 * time.Hour

	languagesTried = 3
	// Issue search cannot ask for a topic, so this many living repositories are compared by theirs.
	repositoriesCompared = 5
	// maxLookups bounds what one mission asks about repositories and issues, beside its searches.
	maxLookups = 30
	timeout    = 15 * time.Second
)

// invitations are GitHub's default labels for work that maintainers offer to others, easiest first.
var invitations = []string{"good first issue", "help wanted"}

// Mission is an issue, and why it was chosen.
type Mission struct {
	Issue      github.Issue
	Repository github.Summary
	Kind       string
	Minutes    int // a guess from the labels
	Reasons    []string
}

// Find returns the best issue for a person, or nil when there is none. When GitHub left a question
// unanswered and nothing was found, it returns that error instead, as there may well be one.
func Find(ctx context.Context, client *github.Client, person *profile.Public, now time.Time) (*Mission, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	h := hunt{client: client, taste: tasteOf(person), now: now, settled: map[github.Ref]bool{}}
	for _, query := range h.queries() {
		if h.lookups >= maxLookups {
			break
		}
		issues, err := client.SearchIssues(ctx, query)
		// A refusal may concern this query alone. Any other failure would meet the next one too.
		if !h.answered(err) && !errors.Is(err, github.ErrRefused) {
			return nil, err
		}
		if found := h.choose(ctx, issues); found != nil {
			return h.describe(found), nil
		}
	}
	return nil, h.failure
}

// hunt is the state of one call of Find.
type hunt struct {
	client  *github.Client
	taste   taste
	now     time.Time
	lookups int
	settled map[github.Ref]bool // repositories that turned out not to qualify
	failure error               // the first lookup that failed
}

// lead is a repository with its open issues, best first.
type lead struct {
	repository github.Summary
	issues     []github.Issue
}

func (h *hunt) queries() []github.IssueQuery {
	languages := h.taste.languages[:min(len(h.taste.languages), languagesTried)]
	if len(languages) == 0 {
		languages = []string{""} // a newcomer without code may start in any language
	}
	var queries []github.IssueQuery
	for _, language := range languages {
		for _, label := range invitations {
			queries = append(queries, github.IssueQuery{Label: label, Language: language, UpdatedSince: h.now.Add(-issueActiveWithin)})
		}
	}
	return queries
}

// choose takes a few living repositories at a time, and tries the one that fits best first.
func (h *hunt) choose(ctx context.Context, issues []github.Issue) *Mission {
	leads := h.leads(issues)
	for len(leads) > 0 && h.lookups < maxLookups {
		var living []lead
		for ; len(leads) > 0 && len(living) < repositoriesCompared && h.lookups < maxLookups; leads = leads[1:] {
			if h.lookUp(ctx, &leads[0]) {
				living = append(living, leads[0])
			}
		}
		slices.SortStableFunc(living, func(a, b lead) int {
			return cmp.Compare(h.taste.fit(b.repository), h.taste.fit(a.repository))
		})
		for _, candidate := range living {
			if found := h.confirm(ctx, candidate); found != nil {
				return found
			}
		}
	}
	return nil
}

// leads groups the issues that are free to take by repository, in the order that they are worth a lookup.
func (h *hunt) leads(issues []github.Issue) []lead {
	issues = slices.DeleteFunc(slices.Clone(issues), func(issue github.Issue) bool {
		return !h.isFree(issue) || h.settled[issue.Repository]
	})
	slices.SortStableFunc(issues, func(a, b github.Issue) int {
		return cmp.Or(cmp.Compare(h.taste.promise(b), h.taste.promise(a)), b.UpdatedAt.Compare(a.UpdatedAt))
	})
	var leads []lead
	for _, issue := range issues {
		i := slices.IndexFunc(leads, func(l lead) bool { return l.repository.Ref == issue.Repository })
		if i < 0 {
			i, leads = len(leads), append(leads, lead{repository: github.Summary{Ref: issue.Repository}})
		}
		leads[i].issues = append(leads[i].issues, issue)
	}
	return leads
}

func (h *hunt) isFree(issue github.Issue) bool {
	return issue.Open && !issue.Assigned && !issue.Locked && !issue.IsPullRequest &&
		h.now.Sub(issue.UpdatedAt) <= issueActiveWithin && !isOnHold(issue)
}

// lookUp fills in a lead's repository, and reports whether it is public, alive and in a language of the person's.
func (h *hunt) lookUp(ctx context.Context, l *lead) bool {
	h.lookups++
	repository, err := h.client.Summary(ctx, l.repository.Ref)
	if !h.answered(err) || repository.Archived || h.now.Sub(repository.PushedAt) > pushedWithin ||
		(len(h.taste.languages) > 0 && !h.taste.writes(repository.Language)) {
		h.settled[l.repository.Ref] = true
		return false
	}
	l.repository = repository
	return true
}

// confirm makes the checks that are worth a request only for the likely winner.
func (h *hunt) confirm(ctx context.Context, l lead) *Mission {
	h.lookups++
	if hasGuide, err := h.client.HasContributingGuide(ctx, l.repository); !h.answered(err) || !hasGuide {
		h.settled[l.repository.Ref] = true
		return nil
	}
	for _, issue := range l.issues {
		h.lookups++
		// The search has already left out linked pull requests. The timeline is a second opinion, so its failure changes nothing.
		if taken, _ := h.client.HasPullRequest(ctx, l.repository.Ref, issue.Number); !taken {
			return &Mission{Issue: issue, Repository: l.repository}
		}
		if h.lookups >= maxLookups {
			break
		}
	}
	return nil
}

// answered reports whether a lookup succeeded. One repository's failure does not end the hunt.
func (h *hunt) answered(err error) bool {
	if h.failure == nil && !errors.Is(err, github.ErrNotFound) {
		h.failure = err
	}
	return err == nil
}
