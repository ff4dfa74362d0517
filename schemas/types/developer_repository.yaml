# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: A repository and the developer's part in it.
type: object
required: [fullName, owned, stars, topics]
properties:
  fullName:
    description: The repository as owner/name.
    type: string
  owned:
    description: Whether the developer owns it.
    type: boolean
  contributions:
    description: The developer's commits to it, when they are known.
    type: integer
  stars:
    description: Its GitHub stars.
    type: integer
  language:
    description: Its main language.
    type: string
  topics:
    description: Its GitHub topics.
    type: array
    items: {type: string}
  description:
    description: Its description on GitHub.
    type: string
