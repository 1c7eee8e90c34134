"""What an instructor enters: adjustments, marks by hand and comments."""
