package profilesync

import (
	"context"
	"fmt"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/stackoverflow"
)

// linkedAccount is a person whose profile names their Stack Overflow id.
type linkedAccount struct {
	person directory.Owner
	id     int64
}

func (r *run) queueForStackOverflow(doc *profile.Document) {
	if id, _ := doc.StackOverflowID(); id > 0 && !r.stackOverflowFailed {
		r.onStackOverflow = append(r.onStackOverflow, linkedAccount{directory.OwnerOf(doc), id})
	}
}

// refreshStackOverflow asks about the queued people. After a failure it asks no more, because
// Stack Exchange bans those who go on past its limits.
func (r *run) refreshStackOverflow(ctx context.Context) error {
	queued := r.onStackOverflow
	r.onStackOverflow = nil
	for batch := range slices.Chunk(queued, stackoverflow.MaxIDs) {
		if err := r.refreshLinked(ctx, batch); err != nil || r.stackOverflowFailed {
			return err
		}
	}
	return nil
}

// refreshLinked also confirms each link whose account points back to the person's GitHub login.
func (r *run) refreshLinked(ctx context.Context, batch []linkedAccount) error {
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
		user, ok := found[account.id]
		if !ok {
			continue
		}
		doc := profile.Document{
			Login: account.person.Login, GitHubID: account.person.GitHubID, SOUserID: &account.id,
			SOReputation: user.Reputation, SOAnswers: user.Answers, SOAcceptRate: user.AcceptRate, SOBadges: user.Badges,
		}
		if slices.Contains(user.GitHubLogins, profile.LoginKey(account.person.Login)) {
			doc.SOConfirmed = new(true)
		}
		docs = append(docs, doc)
	}
	_, err = r.People.Save(ctx, docs)
	return err
}
