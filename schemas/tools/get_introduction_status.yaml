# yaml-language-server: $schema=../../generated/editor/tool.schema.json
title: Get an introduction's status
description: >-
  Learn whether a request that this agent made is pending, accepted, declined, expired or withdrawn. Once it is accepted, the result holds
  the developer's public GitHub URL and nothing else. People answer in days, so do not poll in a loop. Needs the token that made the request.
auth: agent
annotations:
  readOnlyHint: true
  openWorldHint: false
errors: [authentication_required, invalid_request, not_found, rate_limited, unavailable, upstream_error]
http: GET /api/agent/introductions
input:
  type: object
  required: [id, developerLogin]
  properties:
    id: {$ref: ../types/introduction_id.yaml}
    developerLogin:
      $ref: ../types/login.yaml
      description: The login that the request was made with.
output:
  type: object
  required: [request]
  properties:
    request: {$ref: ../types/introduction.yaml}
examples:
  - title: The request that the demo starts with
    arguments: {id: 0d3e0000-0000-4000-8000-000000000001, developerLogin: demo-ada}
