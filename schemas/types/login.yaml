# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: A GitHub login, in any case. "@login" and a github.com profile URL work too.
type: string
minLength: 1
maxLength: 100
