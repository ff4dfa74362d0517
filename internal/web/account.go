package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/generated"
	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
)

type accountPage struct {
	Claimed     bool
	Unread      bool // nothing is known of the person's work yet
	Privacy     privacy
	Preferences preferencesForm
	PreviewTool string
	Preview     string // empty for someone who is not listed
}

// privacy is the three switches of the account page.
type privacy struct{ Listed, History, Agents bool }

func privacyOf(settings *profile.Settings) privacy {
	// Whether agents may ask is the same question for someone who is hidden at present.
	view, _ := (&profile.Document{Settings: profile.Settings{Claimed: settings.Claimed, AIProfile: settings.AIProfile}}).Public()
	return privacy{
		Listed:  settings.Hidden == nil || !*settings.Hidden,
		History: settings.HistoryVisibility != profile.VisibilityPrivate,
		Agents:  view.AvailableForAgents,
	}
}

func (choice privacy) apply(settings *profile.Settings) {
	settings.Hidden = new(!choice.Listed)
	settings.HistoryVisibility = visibility(choice.History)
	ai := settings.AIProfile
	ai.Visibility, ai.AcceptsAgentRequests, ai.ContactPolicy = visibility(choice.Agents), choice.Agents, profile.ContactNobody
	if choice.Agents {
		ai.ContactPolicy = profile.ContactVerifiedAgents
	}
}

func visibility(public bool) profile.Visibility {
	if public {
		return profile.VisibilityPublic
	}
	return profile.VisibilityPrivate
}

func (p *Pages) account(v *visit) error {
	if v.viewer.Profile == nil {
		return p.render(v, http.StatusOK, "add", "Add your profile", v.viewer.Draft)
	}
	return p.renderAccount(v, http.StatusOK, storedPreferences(v.viewer.Profile.AIProfile, p.config.Now()))
}

func (p *Pages) renderAccount(v *visit, status int, preferences preferencesForm) error {
	doc := v.viewer.Profile
	return p.render(v, status, "account", "Your account", accountPage{
		Claimed:     doc.Claimed != nil && *doc.Claimed,
		Unread:      doc.MetricsUpdatedAt.IsZero() && text(doc.TopLanguage) == "" && len(doc.Languages)+len(doc.TopRepos)+len(doc.ContributedRepos) == 0,
		Privacy:     privacyOf(&doc.Settings),
		Preferences: preferences,
		PreviewTool: generated.ToolGetDeveloperProfile,
		Preview:     p.preview(v),
	})
}

// preview is the reply that an agent gets about the viewer now, even if that is an error.
func (p *Pages) preview(v *visit) string {
	// The login of someone who is not listed may be somebody else's by now.
	if !v.viewer.Listed() {
		return ""
	}
	result, err := p.callProfile(v.r.Context(), v.viewer.Login())
	reply := []byte(result.Text)
	if failure, ok := errors.AsType[*dispatch.Error](err); ok {
		reply = failure.Envelope()
	}
	var indented bytes.Buffer
	_ = json.Indent(&indented, reply, "", "  ") // the dispatcher wrote it
	return indented.String()
}

func (p *Pages) add(v *visit) error {
	if v.viewer.Profile != nil {
		return v.redirect("/account")
	}
	// Adding displaces whoever is listed under the login, and only a fresh sign-in is proof enough for that.
	if _, err := p.config.Directory.ByLogin(v.r.Context(), v.viewer.Login()); err == nil {
		return errLoginTaken
	} else if !errors.Is(err, directory.ErrNotFound) {
		return err
	}
	return p.changed(v, "/account", "added", p.config.Directory.Add(v.r.Context(), *v.viewer.Draft))
}

func (p *Pages) claim(v *visit) error {
	return p.changed(v, "/account", "claimed", p.config.Directory.Claim(v.r.Context(), v.viewer.Owner))
}

func (p *Pages) savePrivacy(v *visit) error {
	choice := privacy{Listed: v.field("listed") != "", History: v.field("history") != "", Agents: v.field("agents") != ""}
	return p.changed(v, "/account", "saved", p.config.Directory.UpdateSettings(v.r.Context(), v.viewer.Owner, choice.apply))
}

func (p *Pages) unblock(v *visit) error {
	return p.changed(v, "/account", "unblocked", p.config.Consent.Unblock(v.r.Context(), v.viewer.Owner, v.field("agent")))
}

// changed ends a form that has tried to change a profile, with the outcome err.
func (p *Pages) changed(v *visit, path, notice string, err error) error {
	if err != nil {
		return err
	}
	p.refresh(v)
	return v.done(path, notice)
}

// refresh makes a stored change count for the next search. If it fails, the index catches up by itself.
func (p *Pages) refresh(v *visit) {
	if err := p.config.Refresh(v.r.Context()); err != nil {
		p.config.Logger.Warn("the index could not be refreshed after a change", "error", err)
	}
}

func (p *Pages) download(v *visit) error {
	data, err := p.config.Consent.Download(v.r.Context(), v.viewer.Owner)
	if err != nil {
		return err
	}
	body, err := json.MarshalIndent(data, "", "  ")
	if err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "application/json")
	v.w.Header().Set("Content-Disposition", `attachment; filename="devglobe-data.json"`)
	_, _ = v.w.Write(append(body, '\n')) // it fails only when the visitor has left
	return nil
}

type removalPage struct{ Mistyped bool }

func (p *Pages) offerRemoval(v *visit) error {
	if v.viewer.Profile == nil {
		return directory.ErrNotFound
	}
	return p.render(v, http.StatusOK, "remove", "Remove your profile", removalPage{})
}

func (p *Pages) remove(v *visit) error {
	if typed, _ := profile.ParseLogin(v.field("confirm")); !strings.EqualFold(typed, v.viewer.Login()) {
		return p.render(v, http.StatusBadRequest, "remove", "Remove your profile", removalPage{Mistyped: true})
	}
	ctx, owner := v.r.Context(), v.viewer.Owner
	if err := p.config.Directory.Remove(ctx, owner); err != nil {
		return err
	}
	// The tombstone has voided every session already. This erases what they say about the person.
	if err := errors.Join(p.sessions.EndAll(ctx, owner), p.sessions.End(v.w, v.r)); err != nil {
		p.config.Logger.Warn("the sessions of a removed profile stay stored until they expire", "error", err)
	}
	return p.changed(v, "/", "removed", nil)
}
