"""The one place that runs a student's code, always in a child process with limits."""
