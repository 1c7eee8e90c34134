"""Work that looks copied."""
