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
    description: The most that it could add. It is 0 when the figures behind the part are unknown, and then the other parts weigh more.
    type: number
