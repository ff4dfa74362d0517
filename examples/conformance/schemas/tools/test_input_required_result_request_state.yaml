description: Asks the user to tick a box.
auth: none
goName: Agree
questions:
  confirm:
    message: Please confirm
    answer: {$ref: ../types/agreement.yaml}
