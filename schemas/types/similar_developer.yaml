# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: A developer whose public work resembles another's.
type: object
required: [login, name, profileUrl, location, topLanguage, score, similarity, reasons]
properties:
  login:
    description: The GitHub login.
    type: string
  name:
    description: The name on the profile, or else the login.
    type: string
  profileUrl:
    description: The developer's page on this server.
    type: string
  location:
    description: The location as the developer typed it.
    type: [string, "null"]
  topLanguage:
    description: The language that the developer uses most.
    type: [string, "null"]
  score:
    description: Public activity from 0 to 100, relative to the other listed developers.
    type: [number, "null"]
  similarity:
    description: How much of their work the two share.
    type: string
    enum: [Very similar, Similar, Related]
  reasons:
    description: What they share, most telling first.
    type: array
    items: {type: string}
