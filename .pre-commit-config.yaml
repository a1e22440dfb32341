repos:
  - repo: local
    hooks:
      - id: lint
        name: ruff, cython-lint and mypy
        entry: ./run lint
        language: system
        pass_filenames: false
