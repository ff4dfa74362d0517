description: One message that holds two arguments.
input:
  required: [arg1, arg2]
  properties:
    arg1: {description: First test argument., type: string, maxLength: 100}
    arg2: {description: Second test argument., type: string, maxLength: 100}
complete: {arg1: word}
template: "Prompt with arguments: arg1={{.arg1}}, arg2={{.arg2}}"
