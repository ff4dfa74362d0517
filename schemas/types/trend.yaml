# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: A developer whose standing changed within the window.
type: object
required: [login, name, profileUrl, topLanguage, score, globalRank, scoreDelta, rankDelta, isNew, indicator]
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
  topLanguage:
    description: The language that the developer uses most.
    type: [string, "null"]
  score:
    description: Today's score.
    type: number
  globalRank:
    description: Today's position by score.
    type: [integer, "null"]
  scoreDelta:
    description: The points gained in the window, or null for a new entry.
    type: [number, "null"]
  rankDelta:
    description: The positions moved in the window, where up is positive, or null for a new entry and when the earlier rank cannot be compared.
    type: [integer, "null"]
  isNew:
    description: Whether the developer was first tracked within the window.
    type: boolean
  indicator:
    description: The movement in short (NEW, ↑n or ↓n), or null when the rank is the same.
    type: [string, "null"]
