"""What names and codes have in common: how they look, and which words are rude."""
