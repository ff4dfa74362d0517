description: Cannot run without the client's model.
auth: none
questions:
  word: {kind: sampling, message: Name any word., maxTokens: 10}
