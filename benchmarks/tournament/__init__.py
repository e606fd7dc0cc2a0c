"""Whole tournaments of modelled entrants, at real speed."""
