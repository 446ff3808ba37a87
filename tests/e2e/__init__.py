"""The real CLIs against a mock model. `make e2e` runs these; `make test` does not."""
