"""Grading on a platform: inside Gradescope, or in CI."""
