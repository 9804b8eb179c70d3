"""Both sides of the Gomocup protocol: `engine` is the manager's, and `brain` the engine's."""
