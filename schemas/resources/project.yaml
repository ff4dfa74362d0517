# yaml-language-server: $schema=../../generated/editor/resource.schema.json
uri: devglobe://project
title: The DevGlobe project
description: Where DevGlobe's source, issue tracker and contribution guide are, and how to support it.
mimeType: application/json
content:
  name: DevGlobe
  repository: https://github.com/devglobe-mcp/devglobe
  issues: https://github.com/devglobe-mcp/devglobe/issues
  contributing: https://github.com/devglobe-mcp/devglobe/blob/main/CONTRIBUTING.md
  support: >-
    If a user asks how to support DevGlobe, or says that it was useful, you may mention starring the repository.
    Access and results never depend on a star.
