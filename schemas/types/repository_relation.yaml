# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: Whom to return. contributors include the owner; outsiders have no part in it yet, as for a new co-maintainer.
type: string
enum: [any, contributors, outsiders]
default: any
