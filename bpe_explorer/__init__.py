"""The explorer: one folder a feature. docs/architecture.md is the map."""
