"""The edges: gRPC for the game service, and JSON over HTTP for everyone."""
