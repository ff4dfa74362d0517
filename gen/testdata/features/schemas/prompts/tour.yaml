description: Shows a newcomer around.
auth: member
icons: [{src: "https://example.com/tour.png"}]
meta: {audience: newcomers}
input:
  properties:
    genre: {$ref: ../types/genre.yaml}
    title: {description: A book to start at., type: string, maxLength: 50}
complete: {title: title}
messages:
  - text: Show me {{.genre}}.
  - text: "{{if .title}}Start at {{.title}}.{{end}}"
  - {role: assistant, image: cover.png}
  - audio: bell.wav
  - resource: logo
  - link: queue
