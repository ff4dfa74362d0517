# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: A kind of opportunity that a developer can declare interest in.
type: string
enum: [employment, contract, open-source, speaking, mentoring]
