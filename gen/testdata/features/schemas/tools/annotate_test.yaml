description: Takes the shapes that no plain struct holds, and answers in text.
auth: member
input:
  type: object
  required: [label]
  properties:
    label:
      description: A name, or a name with a colour.
      oneOf:
        - type: string
        - type: object
          properties:
            name: {description: The name., type: string}
    counts:
      description: Counts by word.
      type: object
      additionalProperties: {type: integer}
    anything: {description: Any value., x-note: kept}
    "-": {description: A hyphen., type: string, x-go-name: Hyphen}
    odd:
      description: A key that no struct tag can hold.
      type: object
      properties:
        "a,b": {description: Two., type: string}
    style:
      description: A colour, and whatever else.
      type: object
      x-go-type: Style
      properties:
        colour: {description: The colour., type: string}
      additionalProperties: {type: string}
