# yaml-language-server: $schema=../../generated/editor/tool.schema.json
title: Get a developer's profile
description: >-
  Get one developer's public profile by GitHub login: bio, languages, repositories, the parts of the score, ranks,
  and whether they accept introduction requests.
auth: none
annotations:
  readOnlyHint: true
  openWorldHint: false
errors: [invalid_request, not_found, rate_limited, unavailable, upstream_error]
http: GET /api/developers/{login}
input:
  type: object
  required: [login]
  properties:
    login: {$ref: ../types/login.yaml}
output: {$ref: ../types/profile_result.yaml}
examples:
  - title: An invented developer of the demo
    arguments: {login: demo-ada}
