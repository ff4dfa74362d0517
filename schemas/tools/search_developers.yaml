# yaml-language-server: $schema=../../generated/editor/tool.schema.json
title: Search developers
description: >-
  Find open-source developers by skill, name or place. Start here. The query can be a plain sentence, such as
  "Rust maintainers in Germany". People with the strongest public evidence come first, and whyMatched cites it.
  Nobody who fails a filter is returned; when nothing matches, suggestions says what to relax.
auth: none
annotations:
  readOnlyHint: true
  openWorldHint: false
errors: [invalid_request, rate_limited, unavailable, upstream_error]
http: GET /api/developers
input:
  type: object
  properties:
    query:
      description: Skills, a name or a login, and perhaps a place, in plain words. It may be left out when a filter is given.
      type: string
      maxLength: 200
    location:
      description: Only people in this city, region or country, in any language.
      type: string
      maxLength: 100
    language:
      description: Only people who use this programming language. Aliases such as "golang" work, and a list means any of them.
      type: string
      maxLength: 50
    opportunityType:
      $ref: ../types/opportunity_type.yaml
      description: Only people who currently say that they are open to this kind of opportunity.
    availableForAgents:
      description: When true, only people who accept introduction requests from agents.
      type: boolean
      default: false
    limit: {$ref: ../types/limit.yaml}
    cursor:
      description: The nextCursor of the previous page. Send the same query and filters with it.
      type: string
      maxLength: 200
output:
  type: object
  required: [results, resultCount, totalMatches, interpretation, methodologyDisclaimer]
  properties:
    results:
      description: The matching developers, best first.
      type: array
      items: {$ref: ../types/developer.yaml}
    resultCount:
      description: The number of results on this page.
      type: integer
    totalMatches:
      description: The number of developers who match, on all pages.
      type: integer
    nextCursor:
      description: Present when there is another page. Send it as cursor.
      type: string
    interpretation:
      description: How the query and filters were read.
      type: object
      required: [skills, places, notes]
      properties:
        skills:
          description: The skills and words that were searched for. Each is required, and one may hold alternatives, as in "Go or Rust".
          type: array
          items: {type: string}
        places:
          description: The places that the results were limited to.
          type: array
          items: {type: string}
        notes:
          description: Anything else that shaped the search, such as a corrected spelling.
          type: array
          items: {type: string}
    suggestions:
      description: When nothing matches, what to relax and how many that would find.
      type: array
      items:
        x-go-type: Suggestion
        type: object
        required: [message, arguments, totalMatches]
        properties:
          message:
            description: What to change.
            type: string
          arguments:
            description: The changed search, ready to send.
            x-go-type: SuggestedSearch
            type: object
            properties:
              query:
                description: What is left of the query.
                type: string
              location:
                description: The location filter, if it stays.
                type: string
              language:
                description: The language filter, if it stays.
                type: string
              opportunityType:
                $ref: ../types/opportunity_type.yaml
                description: The opportunity filter, if it stays.
              availableForAgents:
                description: The availability filter, if it stays.
                type: boolean
                default: false
          totalMatches:
            description: The number of developers that the changed search finds.
            type: integer
    methodologyDisclaimer: {$ref: ../types/methodology_disclaimer.yaml}
examples:
  - title: Maintainers in one country who accept requests from agents
    arguments: {query: TypeScript maintainers, location: Germany, availableForAgents: true, limit: 5}
  - title: A sentence
    arguments: {query: find me people who work on machine learning in Canada}
  - title: Filters alone
    arguments: {language: golang, opportunityType: mentoring}
