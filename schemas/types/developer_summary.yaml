# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: A listed developer, with as much of the public evidence for them as was asked for.
type: object
required: [login, name, whyMatched, availableForAgents]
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
    type: string
  countries:
    description: The countries that the location names, as ISO 3166 alpha-2 codes. It may be empty.
    type: array
    items: {type: string}
  topLanguage:
    description: The language that the developer uses most.
    type: string
  score:
    description: Public activity from 0 to 100, relative to the other listed developers.
    type: number
  globalRank:
    description: The position by score among all listed developers, from 1.
    type: integer
  whyMatched:
    description: The evidence that put this developer in the result, strongest first.
    type: array
    items: {type: string}
  publicEvidence:
    description: The public figures that are known. An unknown one is left out.
    type: array
    items: {$ref: evidence.yaml}
  dataFreshness: {$ref: data_freshness.yaml}
  availableForAgents:
    description: Whether the developer accepts introduction requests from verified agents.
    type: boolean
  opportunityPreferences: {$ref: opportunity_preferences.yaml}
  methodologyDisclaimer: {$ref: methodology_disclaimer.yaml}
