description: The data that belongs to an id.
uri: test://template/{id}/data
mimeType: application/json
input:
  required: [id]
  properties:
    id: {description: Any id., type: string, maxLength: 100}
output:
  type: object
  required: [id, templateTest, data]
  properties:
    id: {description: The id in the URI., type: string}
    templateTest: {description: Always true., type: boolean}
    data: {description: A text that holds the id., type: string}
