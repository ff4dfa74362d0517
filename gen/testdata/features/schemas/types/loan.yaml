description: A book that is out.
allOf:
  - $ref: book.yaml
  - required: [reminders]
    properties:
      reminders:
        description: When the member was reminded.
        type: array
        items: {type: string, format: date-time}
