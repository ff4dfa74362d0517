description: Recommend a book.
input:
  type: object
  required: [topic]
  properties:
    topic: {description: What about., type: string, maxLength: 50}
template: |
  Call find_books with the query {{.topic}}.
