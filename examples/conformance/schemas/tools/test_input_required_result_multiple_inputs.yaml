description: Asks the user, the model and the client at once.
auth: none
goName: AskAll
questions:
  user_name:
    message: What is your name?
    answer: {$ref: ../types/person.yaml}
  greeting: {kind: sampling, message: Generate a greeting, maxTokens: 50}
  client_roots: {kind: roots}
