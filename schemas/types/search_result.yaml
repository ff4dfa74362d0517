# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: A developer whom a search found. A brief one has only login, name, location, the first three of whyMatched, matched, missing and availableForAgents.
allOf:
  - $ref: developer_summary.yaml
  - type: object
    required: [matched, missing]
    properties:
      matched:
        description: The required and preferred skills that the developer has, spelt as in interpretation.
        type: array
        items: {type: string}
      missing:
        description: Those for which the developer has no public evidence.
        type: array
        items: {type: string}
      bio:
        description: The start of the bio, as the developer wrote it.
        type: string
