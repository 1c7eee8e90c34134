"""The one place that runs a student's code: in a sandbox, or in this process."""
