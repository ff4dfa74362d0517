description: A page of a book.
uri: library://books/{title}/pages/{page}
mimeType: image/png
input:
  required: [title, page]
  properties:
    title: {description: Which book., type: string}
    page: {description: Which page., type: integer, minimum: 1}
complete: {title: title}
cache: {seconds: 60}
