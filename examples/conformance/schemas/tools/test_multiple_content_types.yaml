description: Answers with a text, a picture and a resource.
auth: none
content: [text, image, resource]
