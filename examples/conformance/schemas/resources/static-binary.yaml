description: A red pixel.
uri: test://static-binary
mimeType: image/png
file: pixel.png
