"""Measurements. `make bench` runs them, and docs/benchmarks.md has the figures."""
