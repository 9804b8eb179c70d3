"""The two terminal games: the full-screen one in `screen/`, and the line game."""
