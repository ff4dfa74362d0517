# yaml-language-server: $schema=../../generated/editor/type.schema.json
description: A listed developer, with the public evidence for them.
$ref: developer_summary.yaml
required: [profileUrl, countries, publicEvidence, dataFreshness, methodologyDisclaimer]
