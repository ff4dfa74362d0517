# yaml-language-server: $schema=../generated/editor/errors.schema.json
authentication_required:
  description: The bearer token is missing or not known.
  retryable: false
  guidance: Fix the token. The same token fails the same way every time.
  status: 401
invalid_request:
  description: An argument is missing, unknown or out of bounds.
  retryable: false
  guidance: Change what the message names, then call again.
  status: 400
not_found:
  description: There is no such developer, public repository or request.
  retryable: false
  guidance: Check the login, repository or id.
  status: 404
conflict:
  description: The developer does not accept this request from this agent, or a request that is to be withdrawn is closed.
  retryable: false
  guidance: Respect the developer's choice, and look for somebody else.
  status: 409
rate_limited:
  description: The caller, or the server's share of GitHub, has reached a limit.
  retryable: true
  guidance: Wait at least retryAfterSeconds, then repeat the call.
  status: 429
unavailable:
  description: Something that the call needs is down, busy or not configured.
  retryable: true
  guidance: Wait retryAfterSeconds if it is given. Otherwise back off for 1, 2 and 4 seconds.
  status: 503
upstream_error:
  description: The call failed in a way that the server did not expect.
  retryable: true
  guidance: Back off for 1, 2 and 4 seconds, and report the failure after three attempts.
  status: 500
