description: Takes fields that can be cleared, a union with a tag, and types of the user's own.
auth: none
http: PATCH /api/books/{id}
input:
  type: object
  required: [id]
  properties:
    id: {description: The book., type: integer, format: int64}
    note: {description: A remark., type: string, maxLength: 20, x-clearable: true}
    genre: {$ref: ../types/genre.yaml, x-clearable: true}
    copies: {description: How many there are., type: integer, format: int32}
    printer: {description: Where labels are printed., type: string, x-go-type: net/netip.Addr}
    place: {$ref: ../types/place.yaml}
output:
  type: object
  properties:
    place: {$ref: ../types/place.yaml}
waive: [input-ref]
