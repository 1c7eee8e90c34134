"""What runs beside a student's code. It reports facts, and words no verdict."""
