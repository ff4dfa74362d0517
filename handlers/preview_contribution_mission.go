package handlers

import (
	"context"
	"strconv"

	"github.com/devglobe-mcp/devglobe/generated"
	"github.com/devglobe-mcp/devglobe/internal/mission"
)

// PreviewContributionMission suggests one issue for a listed developer.
func (h *Handlers) PreviewContributionMission(
	ctx context.Context, in generated.PreviewContributionMissionInput,
) (*generated.PreviewContributionMissionOutput, error) {
	developer, err := h.listedDeveloper(h.Index.View(), in.Login)
	if err != nil {
		return nil, err
	}
	found, err := mission.Find(ctx, h.GitHub, &developer.Public, h.Now())
	if err != nil {
		return nil, gitHubError(err)
	}
	out := &generated.PreviewContributionMissionOutput{
		Profile: generated.PreviewContributionMissionProfile{
			Login: developer.Login, Name: clip(developer.DisplayName(), longestLabel), AvatarURL: orNull(developer.AvatarURL),
		},
		ReservationDisclaimer: generated.PreviewContributionMissionReservationDisclaimer,
	}
	if found == nil {
		return out, nil
	}
	out.ResultCount = 1
	out.Mission = &generated.Mission{
		Type:            found.Kind,
		DurationMinutes: found.Minutes,
		Opportunity: generated.MissionOpportunity{
			ID:               strconv.FormatInt(found.Issue.ID, 10),
			Title:            found.Issue.Title,
			URL:              found.Issue.URL,
			Repository:       found.Repository.String(),
			Language:         orNull(found.Repository.Language),
			Labels:           found.Issue.Labels,
			UpdatedAt:        found.Issue.UpdatedAt,
			EstimatedMinutes: found.Minutes,
			Reasons:          found.Reasons,
		},
	}
	return out, nil
}
