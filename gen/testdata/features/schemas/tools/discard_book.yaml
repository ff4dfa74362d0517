description: Discards a book, and shows its cover one last time.
auth: member
confirm: Discard {{.title}}?
progress: true
content: [image, link]
input:
  required: [title]
  properties:
    title: {description: Which book., type: string}
questions:
  reason:
    answer:
      required: [why]
      properties:
        why: {description: What is wrong with it., type: string, enum: [worn, unread]}
        copies: {description: How many., type: integer, minimum: 1, default: 1}
output:
  type: object
  properties:
    note: {description: What was done., type: string}
