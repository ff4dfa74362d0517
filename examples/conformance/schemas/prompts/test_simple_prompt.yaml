description: One message.
template: This is a simple prompt for testing.
