version: "2"
linters:
  enable: [bodyclose, errorlint, gocritic, misspell, nolintlint, unconvert, unparam, usestdlibvars]
  exclusions:
    paths: [node_modules]
    rules:
      # Closing what was only read, or is being abandoned, has no error worth handling.
      - linters: [errcheck]
        source: "defer .*\\.Close\\(\\)"
formatters:
  enable: [gofmt]
  exclusions:
    paths: [node_modules]
