# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: A public repository as GitHub describes it now.
type: object
required: [owner, name, fullName, url, description, language, topics, stars, contributorCount]
properties:
  owner:
    description: The login of its owner.
    type: string
  name:
    description: Its name.
    type: string
  fullName:
    description: The repository as owner/name. After a rename, this is the new name.
    type: string
  url:
    description: Its page on GitHub.
    type: string
  description:
    description: Its description.
    type: [string, "null"]
  language:
    description: Its main language.
    type: [string, "null"]
  topics:
    description: Its topics.
    type: array
    items: {type: string}
  stars:
    description: Its stars.
    type: integer
  contributorCount:
    description: The number of contributors that were considered. Bots are not counted.
    type: integer
