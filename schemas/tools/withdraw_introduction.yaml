# yaml-language-server: $schema=../../generated/editor/tool.schema.json
title: Withdraw an introduction
description: Take back a pending request for an introduction, for good. Needs the token that made it.
auth: agent
annotations:
  readOnlyHint: false
  destructiveHint: true
  idempotentHint: true
  openWorldHint: false
errors: [authentication_required, invalid_request, not_found, conflict, rate_limited, unavailable, upstream_error]
http: POST /api/agent/introductions/withdraw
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
