description: Asks the client's model a question.
auth: none
goName: Capital
questions:
  capital_question: {kind: sampling, message: "What is the capital of France?", maxTokens: 100}
