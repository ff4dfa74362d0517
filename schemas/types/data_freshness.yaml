# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: How recent the figures are.
type: object
required: [updatedAt, status]
properties:
  updatedAt:
    description: When the figures were measured, or null if that is not known.
    type: [string, "null"]
    format: date-time
  status:
    description: Whether the profile reports when it was measured.
    type: string
    enum: [reported, unknown]
