# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: Where the request stands. Only pending can still change.
type: string
enum: [pending, accepted, declined, expired, withdrawn]
