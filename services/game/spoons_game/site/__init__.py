"""What a browser is served besides the game's calls: the page, and its players' cookie."""
