not_found:
  description: There is no such book.
  retryable: false
  status: 404
busy:
  description: The desk is busy.
  retryable: true
  guidance: Wait, then ask again.
  status: 503
