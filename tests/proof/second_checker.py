"""A checker that follows docs/reference/proof-format.md step by step, to show that it is enough."""

import io
import zlib
from fractions import Fraction


class Checker:
    """Raises AssertionError for a proof that is not valid."""

    def __init__(self, data):
        assert data[:17] == b"tictactoe proof\n\x01"
        assert data[-4:] == zlib.crc32(data[:-4]).to_bytes(4, "little")
        self.file = io.BytesIO(data[17:-4])
        self.width, self.height, k, turn, value = self.file.read(5)
        self.cells = range(self.width * self.height)
        self.marks, self.turn = self.file.read(len(self.cells)).decode(), chr(turn)
        self.value = {2: 2, 1: 1, 0: 0, 255: -1, 254: -2}[value]
        self.lines = [
            frozenset(cell + n * (down * self.width + across) for n in range(k))
            for across, down in [(1, 0), (0, 1), (1, 1), (-1, 1)]
            for cell in self.cells
            if 0 <= cell % self.width + (k - 1) * across < self.width
            and cell // self.width + (k - 1) * down < self.height
        ]
        self.places = [*self.cells, *self.lines]
        symmetries = range(8 if self.width == self.height else 4)
        self.images = [[self.image(place, each) for place in self.places] for each in symmetries]
        self.nodes = []
        for _ in range(self.number()):
            kind = self.number()
            claim, wins = [self.line, self.hold][kind]() if kind < 2 else self.replies(kind - 2)
            self.nodes.append((bytes(map(claim.get, self.places)), wins))
        other = "O" if self.turn == "X" else "X"
        for prover in [self.turn] * (self.value >= 0) + [other] * (self.value <= 0):
            self.root(prover)
        assert not self.file.read()

    def number(self):
        (byte,) = self.file.read(1)
        return byte if byte < 128 else byte - 128 + 128 * self.number()

    def cell(self):
        cell = int.from_bytes(self.file.read(1 if len(self.cells) <= 256 else 2), "little")
        assert cell in self.cells
        return cell

    def list_of(self, item):
        return [item() for _ in range(self.number())]

    def image(self, place, symmetry):
        if isinstance(place, frozenset):
            return frozenset(self.image(cell, symmetry) for cell in place)
        row, column = divmod(place, self.width)
        if symmetry & 4:
            row, column = column, row
        column = self.width - 1 - column if symmetry & 1 else column
        return (self.height - 1 - row if symmetry & 2 else row) * self.width + column

    def view(self):
        back, symmetry = divmod(self.number(), 8)
        assert 1 <= back <= len(self.nodes)
        assert symmetry < len(self.images)
        scores, wins = self.nodes[-back]
        return dict(zip(self.images[symmetry], scores, strict=True)), wins

    def link(self):
        cell, (claim, wins) = self.cell(), self.view()
        return claim | {cell: 1} | {line: 0 for line in self.lines if cell in line}, wins

    def line(self):
        own = self.lines[self.number()]
        return {cell: 2 * (cell in own) for cell in self.cells} | dict.fromkeys(self.lines, 1), True

    def hold(self):
        pairs = self.list_of(lambda: [self.cell(), self.cell()])
        sets = self.list_of(lambda: self.list_of(self.cell))
        assert all(cells == sorted(set(cells)) for cells in sets)

        def weight(sets):
            return sum(Fraction(1, 2 ** len(cells)) for cells in sets)

        assert weight(sets) + max(weight(s for s in sets if cell in s) for cell in self.cells) < 1
        used = [cell for cells in pairs + sets for cell in cells]
        assert all(used.count(cell) == 1 for pair in pairs for cell in pair)
        safe = {line: 0 if any(map(line.issuperset, pairs + sets)) else 255 for line in self.lines}
        return {cell: int(cell in used) for cell in self.cells} | safe, False

    def replies(self, count):
        claim, wins = self.link()
        answers = [(self.list_of(self.cell), *self.link()) for _ in range(count)]
        listed = [cell for cells, _, _ in answers for cell in cells]
        assert len(listed) == len(set(listed))
        for cell in self.cells:
            claim[cell] = max(claim[cell], 1) if cell in listed else 2 * (claim[cell] > 0)
        for line in self.lines:
            is_kept = sum(claim[cell] > 0 for cell in line) >= claim[line]
            claim[line] = 0 if is_kept else min(claim[line] + 1, 255)
        for cells, need, _ in answers:
            assert not any(need[cell] for cell in cells)
            for line in self.lines:
                if need[line] and not line.isdisjoint(cells):
                    need[line] = min(need[line] + 1, 255)
            claim = {place: max(score, need[place]) for place, score in claim.items()}
        return claim, wins and all(wins for _, _, wins in answers)

    def root(self, prover):
        claim, wins = self.view()
        assert wins or abs(self.value) != 1

        def meets(marks):
            scores = {cell: {prover: 2, ".": 1}.get(marks[cell], 0) for cell in self.cells}
            for line in self.lines:
                on_line = [scores[cell] for cell in line]
                scores[line] = 255 if 2 in on_line else on_line.count(1)
            return all(scores[place] >= least for place, least in claim.items())

        marks = self.marks
        moves = [cell for cell in self.cells if marks[cell] == "." and prover == self.turn]
        assert meets(marks) or any(meets(marks[:c] + prover + marks[c + 1 :]) for c in moves)
