description: Answers with a sound.
auth: none
content: [audio]
