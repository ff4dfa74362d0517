# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: Who did the work on one package. The figures count commits over its repository's whole history, without those of bots.
type: object
required: [input, maintainers]
properties:
  input:
    description: The package as it was asked for.
    type: string
  repository:
    description: Its public GitHub repository, as owner/name after any rename.
    type: string
  maintainers:
    description: The listed developers who contributed most, largest share first. Nobody else is named, so it may be empty.
    type: array
    items: {$ref: maintainer.yaml}
  busFactor:
    description: The fewest people, listed or not, who together made half of the contributions.
    type: integer
  unlistedShare:
    description: The part of the contributions made by people who are not listed here, from 0 to 1.
    type: number
  approximate:
    description: True if only the leading contributors were counted, so shares may be too high and the bus factor too low. Ask for fewer packages to count all.
    type: boolean
  problem:
    description: Why this package has no figures, and what to do.
    type: string
  retryAfterSeconds:
    description: With a problem that may pass, how long to wait before asking for this package again.
    type: integer
