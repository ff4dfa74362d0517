# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: The most results to return.
type: integer
minimum: 1
maximum: 20
default: 10
