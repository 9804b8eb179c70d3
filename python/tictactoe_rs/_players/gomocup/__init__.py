"""Both sides of the Gomocup protocol: `engine` is the manager's, and `brain` the engine's."""

# What `INFO rule` gives for each rule that the protocol has.
RULE_NUMBERS = {"freestyle": 0, "standard": 1, "renju": 4, "caro-long": 8, "caro": 9}
