description: A kind of book.
type: string
enum: [sci-fi, C++, "+1", "-1", "👍"]
x-go-values: {"👍": Liked}
