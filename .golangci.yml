version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errname
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  exclusions:
    presets:
      - std-error-handling

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
