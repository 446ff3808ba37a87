- id: continuity-check
  name: continuity check
  description: Checks the staged memory, and staged lines that a decision forbids.
  entry: continuity check --staged
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
