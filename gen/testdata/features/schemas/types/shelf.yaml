description: A shelf, with those below it.
type: object
required: [below]
properties:
  below:
    description: The shelves below.
    type: array
    items: {$ref: shelf.yaml}
  next: {$ref: shelf.yaml}
