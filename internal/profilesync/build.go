package profilesync

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/github"
	"github.com/devglobe-mcp/devglobe/internal/profile"
)

const (
	topRepositories = 20
	topLanguages    = 10
)

// build gathers a person's profile. What it could not learn it leaves absent, which keeps the stored value.
func (r *run) build(ctx context.Context, user github.User, stored *profile.Document, learnt []profile.ContributedRepo) (profile.Document, error) {
	owned, err := insist(ctx, func() (github.List[github.Summary], error) { return r.GitHub.OwnedRepositories(ctx, user.Login) })
	if err != nil {
		return profile.Document{}, err
	}
	doc := profile.Document{
		Login: user.Login, GitHubID: user.ID, Name: &user.Name, AvatarURL: &user.AvatarURL, Bio: &user.Bio, Location: &user.Location,
		Followers: &user.Followers, PublicRepos: &user.PublicRepos,
	}
	originals := slices.DeleteFunc(owned.Items, func(repo github.Summary) bool { return repo.Fork })
	describeOwned(&doc, originals, owned.Complete)

	commits, err := r.GitHub.PublicCommits(ctx, user.Login)
	if err == nil && commits.Exact {
		doc.TotalCommits = &commits.Total
	} else {
		r.tellOnce(ctx, "GitHub did not count the public commits of some people, such as %q. Their stored counts are kept.", user.Login)
	}
	doc.ContributedRepos = r.contributions(ctx, user, stored, learnt, commits)

	doc.Languages, doc.TopLanguage = languages(originals, doc.ContributedRepos), new("")
	if len(doc.Languages) > 0 {
		doc.TopLanguage = &doc.Languages[0].Name
	}
	doc.MetricsUpdatedAt = now()
	// A request that was cut short must not pass for a source that had nothing to say.
	return doc, ctx.Err()
}

// describeOwned leaves the watchers alone: GitHub's lists do not have them, and their watchers_count means stars.
func describeOwned(doc *profile.Document, originals []github.Summary, complete bool) {
	slices.SortStableFunc(originals, func(a, b github.Summary) int { return cmp.Compare(b.Stars, a.Stars) })
	doc.TopRepos = []profile.OwnedRepo{}
	var stars, forks int64
	for _, repo := range originals {
		stars += repo.Stars
		forks += repo.Forks
		if len(doc.TopRepos) < topRepositories {
			doc.TopRepos = append(doc.TopRepos, profile.OwnedRepo{
				Name: repo.Name, Stars: repo.Stars, Forks: repo.Forks, Language: repo.Language, Topics: repo.Topics, Description: repo.Description,
			})
		}
	}
	if complete {
		doc.TotalStars, doc.TotalForks = &stars, &forks
	}
}

// languages gives each language its share of the repositories that the person made or contributed to.
func languages(originals []github.Summary, contributed []profile.ContributedRepo) []profile.Language {
	repositories, stars := map[string]int{}, map[string]int64{}
	seen := map[string]bool{}
	count := func(fullName, language string, starred int64) {
		if key := strings.ToLower(fullName); language != "" && !seen[key] {
			seen[key] = true
			repositories[language]++
			stars[language] += starred
		}
	}
	for _, repo := range originals {
		count(repo.String(), repo.Language, repo.Stars)
	}
	for _, repo := range contributed {
		count(repo.FullName, repo.Language, repo.Stars)
	}
	names := slices.SortedFunc(maps.Keys(repositories), func(a, b string) int {
		return cmp.Or(cmp.Compare(repositories[b], repositories[a]), cmp.Compare(stars[b], stars[a]), cmp.Compare(a, b))
	})
	shares := []profile.Language{}
	for _, name := range names[:min(len(names), topLanguages)] {
		shares = append(shares, profile.Language{Name: name, Percent: math.Round(1000*float64(repositories[name])/float64(len(seen))) / 10})
	}
	return shares
}
