description: A picture, and a request about it.
messages:
  - image: pixel.png
  - text: Please analyze the image above.
