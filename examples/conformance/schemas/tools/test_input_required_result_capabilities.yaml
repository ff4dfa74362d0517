description: Asks the user or, failing that, the client's model.
auth: none
goName: Adapt
questions:
  user_name:
    message: What is your name?
    answer: {$ref: ../types/person.yaml}
  greeting: {kind: sampling, message: Generate a greeting, maxTokens: 50}
