# yaml-language-server: $schema=../../generated/editor/tool.schema.json
title: Preview a contribution mission
description: >-
  Suggest one open, unassigned GitHub issue that fits a listed developer or some languages, in an active repository
  with a contributing guide. Give login, languages or both. Nothing is reserved or written.
auth: none
annotations:
  readOnlyHint: true
  openWorldHint: true
errors: [invalid_request, not_found, rate_limited, unavailable, upstream_error]
http: |
  GET /api/developers/{login}/mission
  GET /api/mission
input:
  type: object
  properties:
    login: {$ref: ../types/login.yaml}
    languages:
      description: Programming languages, best first, in place of a profile's.
      type: array
      maxItems: 5
      items: {type: string, minLength: 1, maxLength: 50}
    excludeIssues:
      description: URLs of issues not to suggest, such as earlier missions.
      type: array
      maxItems: 20
      items: {type: string, minLength: 1, maxLength: 300}
output:
  type: object
  required: [mission, resultCount, reservationDisclaimer]
  properties:
    profile:
      description: The developer whom the mission is for. Absent when only languages led to it.
      type: object
      required: [login, name, avatarUrl]
      properties:
        login:
          description: The GitHub login.
          type: string
        name:
          description: The name on the profile, or else the login.
          type: string
        avatarUrl:
          description: The developer's picture.
          type: [string, "null"]
    mission: {$ref: ../types/mission.yaml}
    resultCount:
      description: 1 when there is a mission, and otherwise 0.
      type: integer
    reservationDisclaimer:
      description: Pass this on with the mission.
      type: string
      const: Previewing does not reserve the issue, so check on GitHub that it is still free before you start.
examples:
  - title: A mission for an invented developer of the demo
    arguments: {login: demo-ada}
  - title: A mission for somebody who is not listed
    arguments: {languages: [Rust, Go]}
