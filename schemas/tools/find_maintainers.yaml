# yaml-language-server: $schema=../../generated/editor/tool.schema.json
title: Find the maintainers of packages
description: >-
  For each package, find the listed developers who did most of its work, their share, whether they can be asked or funded,
  and the bus factor. Start here to review a project's dependencies. A package that fails gets a problem; the others are still answered.
auth: none
annotations:
  readOnlyHint: true
  openWorldHint: true
errors: [invalid_request, rate_limited, unavailable, upstream_error]
http: GET /api/maintainers
input:
  type: object
  required: [packages]
  properties:
    packages:
      description: Each is a purl, such as pkg:npm/react or pkg:pypi/flask, a GitHub owner/name, or a github.com URL.
      type: array
      minItems: 1
      maxItems: 25
      items: {type: string, minLength: 1, maxLength: 300}
    perPackage:
      description: The most maintainers to return for each.
      type: integer
      minimum: 1
      maximum: 10
      default: 3
output:
  type: object
  required: [packages, resultCount, source]
  properties:
    packages:
      description: One entry for each package, in the order asked.
      type: array
      items: {$ref: ../types/package_maintainers.yaml}
    resultCount:
      description: The number of entries in packages.
      type: integer
    source:
      description: The credit for the data. Pass it on with the results.
      type: string
      const: >-
        Packages' repositories are from ecosyste.ms (https://ecosyste.ms), under CC BY-SA 4.0
        (https://creativecommons.org/licenses/by-sa/4.0/). Contributions are from GitHub.
examples:
  - title: Invented packages of the demo
    arguments:
      packages: ["pkg:npm/demo-tiny-pad@1.3.0", "pkg:cargo/demo-ironleaf", demo-org/lantern-ui]
      perPackage: 2
