"""Check a proof that `tictactoe solve --proof` wrote. Exit status 1 means that it is not valid."""

from argparse import ArgumentParser, Namespace

from ..._io import InputError
from ..._native import ProofError
from ..._proof.solver import Proof
from .. import options
from ..output import print_json, tell
from .solve import memory, verdict

EXAMPLE = "tictactoe verify 6x5.proof"

_INVALID = 1


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the proof")
    parser.add_argument(
        "--memory", type=memory, metavar="SIZE", help="the most that it may take (default: 2G)"
    )
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    try:
        proof = Proof.load(arguments.file, memory=arguments.memory)
    except ProofError as error:
        if "was not checked" in str(error):
            # That is no verdict on the proof.
            raise InputError(f"{arguments.file}: {error} with --memory") from None
        tell(f"tictactoe: {arguments.file}: {error}")
        if arguments.json:
            print_json({"valid": False, "board": None, "value": None})
        return _INVALID
    board = proof.board
    if arguments.json:
        print_json({"valid": True, "board": board.notation, "value": proof.value})
    else:
        print(f"The proof is valid for {board.notation}")
        print(verdict(board, proof.value))
    return 0
