description: A resource at the given URI, and a request about it.
goName: Embed
input:
  required: [resourceUri]
  properties:
    resourceUri: {description: The URI to give the resource., type: string, maxLength: 200}
