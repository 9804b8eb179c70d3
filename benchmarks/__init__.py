"""The project beside its peers, in one run. `make bench ARGS="calls solver"` picks sections."""
