"""The files that `tictactoe review` writes."""
