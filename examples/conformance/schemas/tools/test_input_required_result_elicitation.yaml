description: Greets the user by name.
auth: none
goName: Greet
questions:
  user_name:
    message: What is your name?
    answer: {$ref: ../types/person.yaml}
