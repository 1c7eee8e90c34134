"""One judge for the watch screen and the gradebook: checks, named bugs and figures."""
