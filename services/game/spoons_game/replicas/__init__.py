"""The other game replicas: where they are, whether they are alive, and calls to them."""
