title: Find books
description: |
  Hostile text: "quotes", `backticks`, */ and /* <b>HTML</b> | pipes.
  +build ignore
  //go:generate rm -rf x
auth: none
annotations: {readOnlyHint: true}
errors: [not_found, busy]
http: GET /api/books
input:
  type: object
  properties:
    query: {description: "Words\u0000\ufeff\u202e to look for. */", type: string, maxLength: 200}
    genre: {$ref: ../types/genre.yaml, description: Only this kind.}
    limit: {$ref: ../types/limit.json, maximum: 5, default: 3}
    available: {description: Only what is in., type: boolean, default: true}
    offset: &count {description: A count., type: integer, minimum: 0}
    skip:
      <<: *count
      maximum: 1e3
    host-fqdn: {description: One spelling., type: string}
    host_fqdn: {description: Another., type: string, x-go-name: OtherHost}
output:
  type: object
  required: [books, shelf, resultCount, notice]
  properties:
    books:
      description: What was found.
      type: array
      items: {$ref: ../types/book.yaml}
    loan: {$ref: ../types/loan.yaml}
    shelf: {$ref: ../types/shelf.yaml}
    resultCount: {description: How many., type: integer}
    notice: {description: Pass this on., type: string, const: Return them on time.}
examples:
  - arguments: {query: dune, limit: 2}
