description: Where a book is.
oneOf:
  - type: object
    required: [kind]
    properties:
      kind: {description: The tag., const: stack}
      floor: {description: The floor., type: integer, default: 1}
  - description: A box, which stands somewhere in its turn.
    type: object
    required: [kind, in]
    properties:
      kind: {description: The tag., const: box}
      in: {$ref: "#"}
