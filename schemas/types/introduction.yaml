# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: A request for an introduction, as the agent that made it may see it.
type: object
required: [id, developerLogin, status, createdAt, expiresAt]
properties:
  id:
    description: The request's id. Keep it, to ask for the outcome.
    type: string
  developerLogin:
    description: The login that the request was made with.
    type: string
  project:
    description: The project, as the agent gave it. Present only in a list.
    type: string
  status: {$ref: introduction_status.yaml}
  createdAt:
    description: When the request was made.
    type: string
    format: date-time
  expiresAt:
    description: When the request expires, unless the developer has decided by then.
    type: string
    format: date-time
  contact:
    description: How to reach the developer. Present only once they have accepted.
    type: object
    required: [type, url]
    properties:
      type:
        description: The kind of contact.
        type: string
        enum: [github]
      url:
        description: The developer's public GitHub profile.
        type: string
