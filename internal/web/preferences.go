package web

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
)

const suggestedPreferenceDays = 30

// preferencesForm is the opportunity preferences as the account page shows them.
type preferencesForm struct {
	profile.Preferences
	Lapsed time.Time // when the stored ones expired, if they have
	Fault  string
	now    time.Time
}

type checkbox struct {
	Name, Value string
	Checked     bool
}

// storedPreferences offers preferences that are off, or have lapsed, with a new date.
func storedPreferences(ai *profile.AIProfile, now time.Time) preferencesForm {
	form := preferencesForm{now: now}
	if ai != nil && ai.Preferences != nil {
		form.Preferences = *ai.Preferences
	}
	if !form.ExpiresAt.After(now) {
		if form.Enabled {
			form.Enabled, form.Lapsed = false, form.ExpiresAt
		}
		form.ExpiresAt = now.AddDate(0, 0, suggestedPreferenceDays)
	}
	return form
}

func (f preferencesForm) TypeBoxes() []checkbox {
	return checkboxes("types", profile.OpportunityTypes, f.Types)
}

func (f preferencesForm) WorkModeBoxes() []checkbox {
	return checkboxes("workModes", profile.WorkModes, f.WorkModes)
}

func checkboxes(name string, choices, chosen []string) []checkbox {
	boxes := make([]checkbox, len(choices))
	for i, choice := range choices {
		boxes[i] = checkbox{Name: name, Value: choice, Checked: slices.Contains(chosen, choice)}
	}
	return boxes
}

func (f preferencesForm) MaxItems() int { return directory.MaxPreferenceItems }

func (f preferencesForm) MaxDays() int { return directory.MaxPreferenceDays }

// Expiry, Earliest and Latest are the value and the bounds of the date field.
func (f preferencesForm) Expiry() string   { return dateValue(f.ExpiresAt) }
func (f preferencesForm) Earliest() string { return dateValue(f.now.AddDate(0, 0, 1)) }
func (f preferencesForm) Latest() string   { return dateValue(f.now.AddDate(0, 0, f.MaxDays())) }

func dateValue(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.DateOnly)
}

func (p *Pages) savePreferences(v *visit) error {
	// A date that cannot be read is not ahead either, which the directory says if it matters.
	expiry, _ := time.Parse(time.DateOnly, strings.TrimSpace(v.field("expires")))
	typed := profile.Preferences{
		Enabled:   v.field("enabled") != "",
		Types:     v.r.PostForm["types"],
		Roles:     lines(v.field("roles")),
		Locations: lines(v.field("locations")),
		WorkModes: v.r.PostForm["workModes"],
		ExpiresAt: expiry,
	}
	err := p.config.Directory.UpdateSettings(v.r.Context(), v.viewer.Owner, func(settings *profile.Settings) {
		settings.AIProfile.Preferences = new(typed)
	})
	if refusal, ok := errors.AsType[*directory.SettingError](err); ok && v.viewer.Profile != nil {
		return p.renderAccount(v, http.StatusBadRequest, preferencesForm{Preferences: typed, Fault: refusal.Message, now: p.config.Now()})
	}
	return p.changed(v, "/account", "preferences", err)
}

// lines returns the lines that are not blank. A list is typed one item to a line, as commas belong to places such as "Portland, Maine".
func lines(text string) []string {
	var items []string
	for line := range strings.Lines(strings.ToValidUTF8(text, "")) {
		if item := strings.Join(strings.Fields(line), " "); item != "" {
			items = append(items, item)
		}
	}
	return items
}
