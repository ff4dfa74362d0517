description: A fixed text.
uri: test://static-text
mimeType: text/plain
content: This is the content of the static text resource.
