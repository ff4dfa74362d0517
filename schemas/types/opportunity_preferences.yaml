# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: What the developer has said they are open to. Present only until it expires.
type: object
required: [enabled, types, roles, locations, workModes, expiresAt, source]
properties:
  enabled:
    description: Always true, as preferences that are switched off are not shown.
    type: boolean
  types:
    description: The kinds of opportunity.
    type: array
    items: {$ref: opportunity_type.yaml}
  roles:
    description: The roles, in the developer's words.
    type: array
    items: {type: string}
  locations:
    description: The places, in the developer's words.
    type: array
    items: {type: string}
  workModes:
    description: The ways of working.
    type: array
    items: {$ref: work_mode.yaml}
  expiresAt:
    description: When these preferences lapse.
    type: string
    format: date-time
  source:
    description: Who says so.
    type: string
    enum: [self-declared]
