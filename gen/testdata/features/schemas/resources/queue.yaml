uri: library://queue
description: How long the queue is now.
mimeType: text/plain
