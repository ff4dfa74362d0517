description: Where a developer is willing to work.
type: string
enum: [remote, hybrid, onsite]
