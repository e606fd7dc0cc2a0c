"""The edges: gRPC-Web, native gRPC and the static page."""
