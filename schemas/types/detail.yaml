# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: Use brief for long lists. It keeps login, name, location, reasons and availability.
type: string
enum: [full, brief]
default: full
