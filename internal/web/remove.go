package web

import (
	"errors"
	"net/http"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
)

const noticeRemoved = "Your profile, its history and its requests have been erased."

type removalPage struct {
	Owner    string // signed; see unlessRemoved
	Mistyped bool
}

func (p *Pages) offerRemoval(v *visit) error {
	if v.viewer.Profile == nil {
		return directory.ErrNotFound
	}
	return p.render(v, http.StatusOK, "remove", "Remove your profile", removalPage{Owner: p.sign("removal", v.viewer.Owner)})
}

func (p *Pages) remove(v *visit) error {
	ctx, owner := v.r.Context(), v.viewer.Owner
	if typed, _ := profile.ParseLogin(v.field("confirm")); !strings.EqualFold(typed, v.viewer.Login()) {
		return p.render(v, http.StatusBadRequest, "remove", "Remove your profile", removalPage{Owner: p.sign("removal", owner), Mistyped: true})
	}
	if err := p.config.Directory.Remove(ctx, owner); err != nil {
		return err
	}
	// The tombstone has voided every session already. This erases what they say about the person.
	if err := errors.Join(p.sessions.EndAll(ctx, owner), p.sessions.End(v.w, v.r)); err != nil {
		p.config.Logger.Warn("the sessions of a removed profile stay stored until they expire", "error", err)
	}
	return p.changed(v, "/", noticeRemoved, nil)
}

// unlessRemoved answers a removal that is sent again. The first one has ended the session, so only the form
// can say whose it was.
func (p *Pages) unlessRemoved(serve handler) handler {
	return func(v *visit) error {
		var owner directory.Owner
		if !p.verify("removal", v.field("owner"), &owner) {
			return serve(v)
		}
		if _, err := p.config.Directory.Find(v.r.Context(), owner); !errors.Is(err, directory.ErrRemoved) {
			return serve(v)
		}
		return p.changed(v, "/", noticeRemoved, p.sessions.End(v.w, v.r))
	}
}
