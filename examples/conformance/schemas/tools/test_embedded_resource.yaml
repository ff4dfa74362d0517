description: Answers with an embedded resource.
auth: none
content: [resource]
