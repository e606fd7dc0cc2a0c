"""The score service: turns deal outcomes into points, and serves players and rankings."""
