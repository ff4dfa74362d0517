description: Asks the user to agree, and sends no request of its own to do so.
auth: none
confirm: Go on?
