description: A kind of opportunity that a developer can declare interest in.
type: string
enum: [employment, contract, open-source, speaking, mentoring]
