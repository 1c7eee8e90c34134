"""What any program needs. Nothing here knows the course, or runs a student's code."""
