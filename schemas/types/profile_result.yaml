# yaml-language-server: $schema=../../generated/editor/type.schema.json
type: object
required: [profile, methodologyDisclaimer]
properties:
  profile: {$ref: developer_profile.yaml}
  methodologyDisclaimer: {$ref: methodology_disclaimer.yaml}
