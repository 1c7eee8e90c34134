"""`kata play` and `kata simulate`. The rules of War are those of the last solution."""
