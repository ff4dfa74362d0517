# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: One language's share of a developer's public work.
type: object
required: [name, percent]
properties:
  name:
    description: The language.
    type: string
  percent:
    description: Its share, from 0 to 100.
    type: number
