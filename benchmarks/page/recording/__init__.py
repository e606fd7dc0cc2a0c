"""Plays a whole match in Chromium, and keeps a picture of each moment and a short film."""
