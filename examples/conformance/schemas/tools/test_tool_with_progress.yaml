description: Reports its progress three times.
auth: none
progress: true
