# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: A developer in full.
allOf:
  - $ref: developer.yaml
  - type: object
    required: [languages, repositories, repositoryCount, scoreBreakdown, countryRanks]
    properties:
      bio:
        description: The bio as the developer wrote it.
        type: string
      company:
        description: The employer as the developer wrote it.
        type: string
      lastActiveAt:
        description: When the developer last did public work, as far as is known.
        type: string
        format: date-time
      fundingUrl:
        description: Where the developer asks for financial support. They chose the link, and it is not checked.
        type: string
      languages:
        description: The developer's languages, most used first.
        type: array
        items: {$ref: language_share.yaml}
      repositories:
        description: Repositories that the developer owns or has contributed to, those they lead first. A long list is cut.
        type: array
        items: {$ref: developer_repository.yaml}
      repositoryCount:
        description: The number of such repositories, including any that were cut.
        type: integer
      scoreBreakdown:
        description: The parts that add up to the score.
        type: array
        items: {$ref: score_part.yaml}
      countryRanks:
        description: The position by score within each of the developer's countries.
        type: array
        items: {$ref: group_rank.yaml}
      languageRank:
        $ref: group_rank.yaml
        description: The position by score among developers with the same top language.
