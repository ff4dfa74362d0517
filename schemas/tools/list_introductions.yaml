# yaml-language-server: $schema=../../generated/editor/tool.schema.json
title: List introductions
description: List this agent's own requests for introductions, newest first, with their ids and outcomes. Needs an agent token.
auth: agent
annotations:
  readOnlyHint: true
  openWorldHint: false
errors: [authentication_required, invalid_request, rate_limited, unavailable, upstream_error]
http: GET /api/agent/introductions/list
input:
  type: object
  properties:
    developerLogin:
      $ref: ../types/login.yaml
      description: Only those to this login.
    status:
      $ref: ../types/introduction_status.yaml
      description: Only those with this status.
    limit:
      description: The most to return.
      type: integer
      minimum: 1
      maximum: 100
      default: 20
    cursor:
      description: The nextCursor of the previous page.
      type: string
      maxLength: 200
output:
  type: object
  required: [requests, resultCount]
  properties:
    requests:
      description: The requests, newest first.
      type: array
      items: {$ref: ../types/introduction.yaml}
    resultCount:
      description: The number of requests on this page.
      type: integer
    nextCursor:
      description: Present when there is another page. Send it as cursor, with the same filters.
      type: string
examples:
  - title: What is still waiting
    arguments: {status: pending}
