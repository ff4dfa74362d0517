description: Always fails.
auth: none
