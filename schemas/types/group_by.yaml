# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: Also count all matches by this.
type: string
enum: [country, city, language, skill]
