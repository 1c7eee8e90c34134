"""Table tests of the pure functions. `tox -e mutants` holds them to every mutant."""
