# yaml-language-server: $schema=../../generated/editor/tool.schema.json
title: Preview a contribution mission
description: >-
  Suggest one open, unassigned GitHub issue that fits a developer's languages and topics, in an active repository
  with a contributing guide. Nothing is reserved or written.
auth: none
annotations:
  readOnlyHint: true
  openWorldHint: true
errors: [invalid_request, not_found, rate_limited, unavailable, upstream_error]
http: GET /api/developers/{login}/mission
input:
  type: object
  required: [login]
  properties:
    login: {$ref: ../types/login.yaml}
output:
  type: object
  required: [profile, mission, resultCount, reservationDisclaimer]
  properties:
    profile:
      description: The developer whom the mission is for.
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
