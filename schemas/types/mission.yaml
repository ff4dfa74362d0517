# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: One issue to work on, or null when none fits.
type: [object, "null"]
required: [type, durationMinutes, opportunity]
properties:
  type:
    description: The kind of work.
    type: string
  durationMinutes:
    description: A rough guess at the time that it takes.
    type: integer
  opportunity:
    description: The issue.
    type: object
    required: [id, title, url, repository, language, labels, updatedAt, estimatedMinutes, reasons]
    properties:
      id:
        description: The issue's id.
        type: string
      title:
        description: Its title.
        type: string
      url:
        description: Its page on GitHub.
        type: string
      repository:
        description: Its repository, as owner/name.
        type: string
      language:
        description: The repository's main language.
        type: [string, "null"]
      labels:
        description: Its labels.
        type: array
        items: {type: string}
      updatedAt:
        description: When it was last active.
        type: string
        format: date-time
      estimatedMinutes:
        description: A rough guess, from its labels, at the time that it takes.
        type: integer
      reasons:
        description: Why it fits the developer.
        type: array
        items: {type: string}
