# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: A position by score within a group of developers.
type: object
required: [group, rank, of]
properties:
  group:
    description: The country's code, or the language.
    type: string
  rank:
    description: The position, from 1.
    type: integer
  of:
    description: The number of listed developers in the group.
    type: integer
