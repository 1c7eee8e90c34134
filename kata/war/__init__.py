"""All that knows the game of War. Other layers know only checks, bugs and steps."""
