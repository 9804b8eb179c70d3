"""Reading, grading and writing files of moves, for `tictactoe grade`."""
