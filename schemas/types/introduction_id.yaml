# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: The request's id, a UUID, as request_introduction returned it.
type: string
pattern: "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$"
