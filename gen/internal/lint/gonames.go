package lint

import (
	"slices"

	"github.com/devglobe-mcp/devglobe/gen/dispatch/validate"
	"github.com/devglobe-mcp/devglobe/gen/internal/gocode"
	"github.com/devglobe-mcp/devglobe/gen/internal/model"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

func checkGoOverrides(p *pass) {
	p.schemas(func(owner *model.Item, s *model.Schema) {
		for _, keyword := range []string{model.GoNameKeyword, model.GoTypeKeyword} {
			if name := s.Node.Get(keyword); name != nil && !gocode.IsExported(name.Str()) {
				p.report(owner, s.Node.PosOf(keyword), "%s must be an exported Go name, such as HostName", keyword)
			}
		}
		overrides := s.Node.Get(model.GoValuesKeyword)
		if overrides != nil && !overrides.Is(source.Object) {
			p.report(owner, s.Node.PosOf(model.GoValuesKeyword), "%s must map values of the enum to names", model.GoValuesKeyword)
		}
		values := s.Node.Get("enum").Strings()
		for _, field := range overrides.Members() {
			if !slices.Contains(values, field.Key) {
				p.report(owner, field.Pos, "%s is not a value of the enum%s", validate.Quote(field.Key), validate.Hint(field.Key, values))
			} else if !gocode.IsExported(field.Value.Str()) {
				p.report(owner, field.Value.Pos, "a value's name must be an exported Go name, such as ThumbsUp")
			}
		}
	})
}

func checkGoNames(p *pass) {
	for _, collision := range gocode.Plan(p.server).Collisions {
		first, second := collision.First, collision.Second
		if first.Owner != nil && first.Owner.Waives(p.rule.ID) || second.Owner != nil && second.Owner.Waives(p.rule.ID) {
			continue
		}
		p.reportCollision(collision.Name, second, first)
		// Either file could give way, so each is told.
		if first.Owner != nil && first.Owner != second.Owner {
			p.reportCollision(collision.Name, first, second)
		}
	}
}

func (p *pass) reportCollision(name string, this, other gocode.Claim) {
	place, remedy := "", "rename it"
	if other.Pos.File != "" {
		place = " (" + other.Pos.String() + ")"
	}
	if this.Remedy != "" {
		remedy = "give it another with " + this.Remedy
	}
	p.report(this.Owner, this.Pos, "%s and %s%s would both be %s in Go; %s", this.What, other.What, place, name, remedy)
}
