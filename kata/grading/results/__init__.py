"""The results folder, and what it remembers from run to run."""
