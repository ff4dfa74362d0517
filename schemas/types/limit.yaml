description: The most results to return.
type: integer
minimum: 1
maximum: 20
default: 10
