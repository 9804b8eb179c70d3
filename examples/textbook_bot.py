"""A bot in the style of a course exercise: it takes rows of "X", "O" and None, and gives (i, j)."""

LINES = [
    *([(i, j) for j in range(3)] for i in range(3)),
    *([(i, j) for i in range(3)] for j in range(3)),
    [(0, 0), (1, 1), (2, 2)],
    [(0, 2), (1, 1), (2, 0)],
]
CENTRE_CORNERS_EDGES = [divmod(cell, 3) for cell in (4, 0, 2, 6, 8, 1, 3, 5, 7)]


def choose(board):
    """Win, block, centre, corner, edge, taking the lowest cell."""
    free = [(i, j) for i, j in CENTRE_CORNERS_EDGES if board[i][j] is None]
    for side in "XO" if len(free) % 2 else "OX":
        for cell in sorted(free):
            lines = (line for line in LINES if cell in line)
            if any([board[i][j] for i, j in line].count(side) == 2 for line in lines):
                return cell
    return free[0]
