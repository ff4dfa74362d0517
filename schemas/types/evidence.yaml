# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: One public figure.
type: object
required: [label, value]
properties:
  label:
    description: What was counted.
    type: string
    enum: [GitHub stars, Public commits, GitHub followers, Stack Overflow reputation]
  value:
    description: The count.
    type: integer
