# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: What a score is and is not. Pass it on with any score that you show.
type: string
const: Scores compare public activity; they are neither hiring advice nor a measure of a person.
