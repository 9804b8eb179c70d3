"""`python -m tictactoe_rs`, the same as the `tictactoe` command."""

from .cli import main

if __name__ == "__main__":
    raise SystemExit(main())
