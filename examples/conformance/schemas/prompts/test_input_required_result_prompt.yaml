description: Asks the user what the message should be about.
goName: Context
questions:
  user_context:
    message: What context should the prompt use?
    answer:
      required: [context]
      properties:
        context: {description: What it is about., type: string}
