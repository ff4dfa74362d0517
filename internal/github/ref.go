package github

import "github.com/devglobe-mcp/devglobe/internal/profile"

// Ref names a repository.
type Ref = profile.RepositoryRef

// ParseRepository is [profile.ParseRepository].
func ParseRepository(text string) (Ref, error) { return profile.ParseRepository(text) }
