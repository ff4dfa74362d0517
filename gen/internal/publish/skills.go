package publish

import (
	"fmt"
	"strings"

	"github.com/devglobe-mcp/devglobe/gen/discovery"
	"github.com/devglobe-mcp/devglobe/gen/internal/model"
)

const skillsSchema = "https://schemas.agentskills.io/discovery/0.2.0/schema.json"

func skillsIndex(server *model.Server) discovery.SkillsIndex {
	index := discovery.SkillsIndex{Schema: skillsSchema, Skills: []discovery.Skill{}}
	for _, skill := range server.Skills {
		index.Skills = append(index.Skills, discovery.Skill{
			Name: skill.Name, Type: "skill-md", Description: skill.Description,
			URL: url(discovery.SkillPath(skill.Name)), Digest: discovery.Digest(skillFile(skill)),
		})
	}
	return index
}

// skillFile returns a SKILL.md. Its front matter has the values as JSON, which is YAML too.
func skillFile(skill *model.Skill) []byte {
	file := fmt.Appendf(nil, "---\nname: %s\n", skill.Name)
	for _, field := range skill.Node.Without("name", "notTools").Members() {
		file = fmt.Appendf(file, "%s: %s\n", field.Key, field.Value.JSON())
	}
	return fmt.Appendf(file, "---\n\n%s\n", strings.TrimSpace(skill.Body))
}
