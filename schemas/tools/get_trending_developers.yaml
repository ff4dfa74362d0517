# yaml-language-server: $schema=../../generated/editor/tool.schema.json
title: Get trending developers
description: >-
  List the developers whose score rose most within a recent window, and those who were first tracked within it.
  When the server has no history that old, hasHistory is false and both lists are empty; historyDays then
  gives the longest window that it can answer.
auth: none
annotations:
  readOnlyHint: true
  openWorldHint: false
errors: [invalid_request, rate_limited, unavailable, upstream_error]
http: GET /api/trending
input:
  type: object
  properties:
    days:
      description: The length of the window, in days before today.
      type: integer
      minimum: 1
      maximum: 90
      default: 30
    limit:
      $ref: ../types/limit.yaml
      description: The most results to return in each of the two lists.
output:
  type: object
  required: [windowDays, gainers, newEntries, hasHistory, historyDays, resultCount, methodologyDisclaimer]
  properties:
    windowDays:
      description: The length of the window.
      type: integer
    generatedAt:
      description: When the comparison was made.
      type: string
      format: date-time
    gainers:
      description: Developers whose own figures and score both rose, greatest gain first.
      type: array
      items: {$ref: ../types/trend.yaml}
    newEntries:
      description: Developers with no snapshot as old as the window, highest score first.
      type: array
      items: {$ref: ../types/trend.yaml}
    hasHistory:
      description: Whether there are snapshots from the start of the window to compare with.
      type: boolean
    historyDays:
      description: The longest window, in days, that has snapshots to compare with. It is 0 when none has.
      type: integer
    resultCount:
      description: The number of developers in both lists.
      type: integer
    methodologyDisclaimer: {$ref: ../types/methodology_disclaimer.yaml}
examples:
  - title: The last 30 days
    arguments: {days: 30, limit: 10}
