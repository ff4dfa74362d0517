description: Asks two questions, one after the other.
auth: none
goName: Interview
questions:
  step1:
    message: "Step 1: What is your name?"
    answer: {$ref: ../types/person.yaml}
  step2:
    message: "Step 2: What is your favorite color?"
    answer:
      required: [color]
      properties:
        color: {description: A colour., type: string}
