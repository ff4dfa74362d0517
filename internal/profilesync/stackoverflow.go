package profilesync

import (
	"context"
	"fmt"

	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
)

// linkedAccount is a person whose profile names their Stack Overflow id.
type linkedAccount struct {
	person directory.Owner
	id     int64
}

func (r *run) queueForStackOverflow(doc *profile.Document) {
	if doc.SOUserID != nil && *doc.SOUserID > 0 && !r.stackOverflowFailed {
		r.onStackOverflow = append(r.onStackOverflow, linkedAccount{directory.OwnerOf(doc), *doc.SOUserID})
	}
}

// refreshStackOverflow asks about the queued people in one call. After a failure it asks no more, because
// Stack Exchange bans those who go on past its limits.
func (r *run) refreshStackOverflow(ctx context.Context) error {
	batch := r.onStackOverflow
	r.onStackOverflow = nil
	if len(batch) == 0 {
		return nil
	}
	ids := make([]int64, len(batch))
	for i, account := range batch {
		ids[i] = account.id
	}
	found, err := r.StackOverflow.Users(ctx, ids)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		r.stackOverflowFailed = true
		r.Tell(fmt.Sprintf("Stack Overflow figures are kept as they are: %v.", err))
		return nil
	}
	var docs []profile.Document
	for _, account := range batch {
		if figures, ok := found[account.id]; ok {
			docs = append(docs, profile.Document{
				Login: account.person.Login, GitHubID: account.person.GitHubID,
				SOReputation: figures.Reputation, SOAnswers: figures.Answers, SOAcceptRate: figures.AcceptRate, SOBadges: figures.Badges,
			})
		}
	}
	_, err = r.people.Save(ctx, docs)
	return err
}
