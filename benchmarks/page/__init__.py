"""The page in Chromium: how soon it loads, how soon it answers a tap, and what it looks like."""
