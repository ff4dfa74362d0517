# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: One part of the score.
type: object
required: [label, points, possiblePoints]
properties:
  label:
    description: What the part measures.
    type: string
  points:
    description: What it adds to the score.
    type: number
  possiblePoints:
    description: The most that it could add.
    type: number
