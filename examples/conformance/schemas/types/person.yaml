type: object
required: [name]
properties:
  name: {description: Your name., type: string}
