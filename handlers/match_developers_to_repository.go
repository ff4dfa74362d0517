package handlers

import (
	"context"

	"github.com/devglobe-mcp/devglobe/generated"
	"github.com/devglobe-mcp/devglobe/internal/github"
)

// MatchDevelopersToRepository finds the listed developers who fit a public repository.
func (h *Handlers) MatchDevelopersToRepository(
	ctx context.Context, in generated.MatchDevelopersToRepositoryInput,
) (*generated.MatchDevelopersToRepositoryOutput, error) {
	ref, err := github.ParseRepository(in.Repository)
	if err != nil {
		return nil, generated.InvalidRequest("repository: %v.", err)
	}
	repo, err := h.GitHub.Repository(ctx, ref)
	if err != nil {
		return nil, gitHubError(err)
	}
	matches := h.Index.View().MatchRepository(&repo, in.Limit)
	return &generated.MatchDevelopersToRepositoryOutput{
		Repository: generated.Repository{
			Owner:            repo.Owner,
			Name:             repo.Name,
			FullName:         repo.String(),
			URL:              repo.URL,
			Description:      orNull(repo.Description),
			Language:         orNull(repo.Language),
			Topics:           repo.Topics,
			Stars:            int(repo.Stars),
			ContributorCount: len(repo.Contributors),
		},
		Results:               h.developers(matches, h.Now()),
		ResultCount:           len(matches),
		MethodologyDisclaimer: generated.MethodologyDisclaimer,
	}, nil
}
