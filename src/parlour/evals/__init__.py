"""The measure of whether a model keeps its word, as a task for Inspect. docs/measuring-trust.md describes it."""
