# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: Skills. An entry is one skill, or alternatives such as "Go or Rust".
type: array
maxItems: 10
items: {type: string, minLength: 1, maxLength: 50}
