type: object
required: [ok]
properties:
  ok: {description: Whether to go on., type: boolean}
