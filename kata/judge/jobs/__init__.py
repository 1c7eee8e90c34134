"""What runs beside a student's code. It reports facts, and writes no sentence."""
