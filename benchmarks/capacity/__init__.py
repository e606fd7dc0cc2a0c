"""Real matches against real servers, with the server on one core and all else on another."""
