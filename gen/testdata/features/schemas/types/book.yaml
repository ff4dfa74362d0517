description: A book on a shelf.
type: object
required: [title, authors, returnedAt]
properties:
  title: {description: Its title., type: string}
  authors:
    description: Who wrote it.
    type: array
    items: {type: string}
  returnedAt: {description: When it last came back., type: [string, "null"], format: date-time}
  pages: {description: Its length., type: integer}
  genre: {$ref: genre.yaml}
