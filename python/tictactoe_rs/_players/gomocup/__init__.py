"""Both sides of the Gomocup protocol."""
