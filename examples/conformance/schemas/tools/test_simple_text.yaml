description: Answers with one text.
auth: none
