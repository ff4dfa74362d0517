description: Answers with a picture.
auth: none
content: [image]
