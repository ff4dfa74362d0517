# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: Where a developer is willing to work.
type: string
enum: [remote, hybrid, onsite]
