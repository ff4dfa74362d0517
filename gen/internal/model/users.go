package model

// Users returns, for each named type, the tools and prompts whose schemas hold it.
func (s *Server) Users() map[*Type][]*Item {
	users := map[*Type][]*Item{}
	var add func(*Item, *Schema)
	add = func(item *Item, root *Schema) {
		root.Walk(func(inner *Schema) {
			for _, t := range append([]*Type{inner.Named, inner.Ref}, inner.Bases...) {
				if known := users[t]; t != nil && (len(known) == 0 || known[len(known)-1] != item) {
					users[t] = append(known, item)
					add(item, t.Schema)
				}
			}
		})
	}
	for _, tool := range s.Tools {
		if add(&tool.Item, tool.Input); tool.Output != nil {
			add(&tool.Item, tool.Output)
		}
	}
	for _, prompt := range s.Prompts {
		add(&prompt.Item, prompt.Input)
	}
	return users
}
