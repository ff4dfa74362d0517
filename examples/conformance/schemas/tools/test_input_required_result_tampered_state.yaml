description: Refuses a state that it did not sign.
auth: none
goName: Guarded
questions:
  confirm:
    message: Please confirm
    answer: {$ref: ../types/agreement.yaml}
