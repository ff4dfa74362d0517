package profilesync

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/github"
	"github.com/devglobe-mcp/devglobe/internal/profile"
)

// These bound the requests that one person's contributions take. None of them is needed for a profile,
// so a failure leaves what is known as it is.
const (
	recentLookedUp = 5
	storedLookedUp = 20
)

// contributions adds what has been learnt now to what was learnt before: GitHub has no list of all the
// repositories that a person has contributed to.
func (r *run) contributions(
	ctx context.Context, user github.User, stored *profile.Document, learnt []profile.ContributedRepo, commits github.Commits,
) []profile.ContributedRepo {
	all := []profile.ContributedRepo{}
	keep := func(repo profile.ContributedRepo) {
		if indexOf(all, repo.FullName) < 0 {
			all = append(all, repo)
		}
	}
	for _, repo := range learnt {
		keep(repo)
	}
	for _, ref := range busiest(commits, user.Login) {
		if indexOf(all, ref.String()) >= 0 {
			continue
		}
		if repo, ok := r.recentContribution(ctx, user, stored, ref, commits); ok {
			keep(repo)
		}
	}
	// A name that was not known before may be a known repository's new one.
	maybeRenamed := !strings.EqualFold(stored.Login, user.Login) ||
		slices.ContainsFunc(all, func(repo profile.ContributedRepo) bool { return indexOf(stored.ContributedRepos, repo.FullName) < 0 })
	for i, repo := range stored.ContributedRepos {
		if maybeRenamed && i < storedLookedUp && indexOf(all, repo.FullName) < 0 {
			repo = r.underPresentName(ctx, repo)
		}
		keep(repo)
	}
	slices.SortStableFunc(all, func(a, b profile.ContributedRepo) int { return cmp.Compare(b.Contributions, a.Contributions) })
	return all
}

// busiest returns the repositories of others that the person has lately committed to most.
func busiest(commits github.Commits, login string) []github.Ref {
	refs := slices.SortedFunc(maps.Keys(commits.Recent), func(a, b github.Ref) int {
		return cmp.Or(cmp.Compare(commits.Recent[b], commits.Recent[a]), cmp.Compare(a.String(), b.String()))
	})
	refs = slices.DeleteFunc(refs, func(ref github.Ref) bool { return strings.EqualFold(ref.Owner, login) })
	return refs[:min(len(refs), recentLookedUp)]
}

// recentContribution takes GitHub's count for a leading contributor. For anybody else the recent commits are a lower bound.
func (r *run) recentContribution(
	ctx context.Context, user github.User, stored *profile.Document, ref github.Ref, commits github.Commits,
) (profile.ContributedRepo, bool) {
	repository, err := r.GitHub.RepositoryWithLeaders(ctx, ref)
	if err != nil {
		return profile.ContributedRepo{}, false
	}
	count := commits.Recent[ref]
	if i := slices.IndexFunc(repository.Contributors, func(c github.Contributor) bool { return c.ID == user.ID }); i >= 0 {
		count = repository.Contributors[i].Contributions
	} else if i := indexOf(stored.ContributedRepos, repository.String()); i >= 0 {
		count = max(count, stored.ContributedRepos[i].Contributions)
	}
	return contribution(repository.Summary, count), true
}

func (r *run) underPresentName(ctx context.Context, repo profile.ContributedRepo) profile.ContributedRepo {
	ref, err := github.ParseRepository(repo.FullName)
	if err != nil {
		return repo
	}
	summary, err := r.GitHub.Summary(ctx, ref)
	if err != nil {
		return repo
	}
	return contribution(summary, repo.Contributions)
}

func contribution(repo github.Summary, count int64) profile.ContributedRepo {
	return profile.ContributedRepo{FullName: repo.String(), Stars: repo.Stars, Language: repo.Language, Topics: repo.Topics, Contributions: count}
}

func indexOf(repos []profile.ContributedRepo, fullName string) int {
	return slices.IndexFunc(repos, func(repo profile.ContributedRepo) bool { return strings.EqualFold(repo.FullName, fullName) })
}
