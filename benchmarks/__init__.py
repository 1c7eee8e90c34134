"""The figures of docs/figures.md. Each is a ratio to a baseline taken in the same run."""
