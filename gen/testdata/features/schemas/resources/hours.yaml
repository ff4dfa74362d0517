uri: library://hours
description: When the library is open.
mimeType: application/json
content: {weekdays: "9-17", closed: [Sunday]}
