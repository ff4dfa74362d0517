description: The library's logo.
uri: library://logo
mimeType: image/png
file: cover.png
cache: {seconds: 86400}
