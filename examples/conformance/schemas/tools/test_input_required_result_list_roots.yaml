description: Lists the client's folders.
auth: none
goName: ListRoots
questions:
  client_roots: {kind: roots}
