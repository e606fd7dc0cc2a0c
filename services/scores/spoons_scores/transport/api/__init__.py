"""The HTTP API. One list of operations routes requests, validates them and describes itself."""
