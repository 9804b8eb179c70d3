"""Finding the one move in a model's reply. Where two could be meant, there is none."""

import re
from typing import NamedTuple

from . import statements
from .mentions import CELL, NUMBER_WORDS, CellFinder, Mention, in_digits, without_drawings

_ANSWER = "(?:final|best|my|next|chosen|optimal|correct|selected)[ _]?"
MOVE_KEY = (
    f"(?:{_ANSWER}){{0,3}}(?:answer|move|action|cell|position|square|choice|location|coordinates?)"
)
_JSON_VALUE = r"""\{[^{}]{0,100}\}|\[[^\[\]]{0,100}\]|"[^"]{0,100}"|'[^']{0,100}'|[-\w.]+"""
# What marks an answer, from the strongest down. The group `answer` holds it.
_MARKS = [
    r"\\(?:boxed|fbox)\{(?P<answer>(?:[^{}]|\{[^{}]{0,100}\}){0,200})\}",
    rf"<(?P<tag>{MOVE_KEY}|solution|result)>(?P<answer>[^<]{{0,200}})</(?P=tag)>",
    rf"""["'](?:{_ANSWER}){{0,3}}(?:answer|move)["']\s*:\s*(?=(?P<answer>{_JSON_VALUE}))""",
    rf"""["']{MOVE_KEY}["']\s*:\s*(?=(?P<answer>{_JSON_VALUE}))""",
    r"""(?P<answer>\{[^{}]{0,2000}?["'](?:row|col|column)["']\s*:[^{}]{0,2000}\})""",
    r"\[\[(?P<answer>[^\[\]]{1,20})\]\]",
    # A label must start a sentence, or be the speaker's own: not "your move: 3". A numbered list
    # after it is not its answer.
    r"(?:(?:^|(?<=[.!?,;:]))[ \t>#*_-]{0,9}(?:(?:so|the) ){0,2}(?:answer|move|action|choice)"
    r"|(?<!['’]s )(?<!your )(?<!after )"
    rf"\b(?:the answer|(?:{_ANSWER}){{1,2}}(?:answer|move|choice|cell|square)))"
    r"(?: for [xo])?[*_ ]{0,4}(?:[:=]|\bis\b|\bwould be\b|$)"
    r"[:*_\s]{0,9}+(?!(?<=\n)\d+[.)] +\S)(?=(?P<answer>.{1,200}))",
    rf"^(?:#### ?|\W{{0,4}}{MOVE_KEY}\W{{0,2}}:)"
    r"(?P<answer>[^a-z\n]{1,20}|\W{0,4}\w\d\d?\W{0,4})\Z",
]
_MARKED = [re.compile(mark, re.MULTILINE) for mark in _MARKS]
_EMPHASIS = re.compile(r"(?P<mark>\*\*|`{1,3}|__)(?P<answer>[^*`]{1,60}?)(?P=mark)")
_MARKUP = r"\\(?:text[a-z]*+|math[a-z]++|left|right)|\\[()\[\]]|[*`$\\{}]"
_DECORATED = re.compile(rf"""(?:{_MARKUP}|[\s"'_<])*+(.*?)(?:{_MARKUP}|[\s"'_>.!])*+""", re.DOTALL)
_REASON = r"\b(?:because|since|which|as|block|stop|prevent|complet|creat|form|forc|win|mak)"
_END_OF_CLAUSE = re.compile(rf"[.!;](?:\s|$)|\s[-–—]\s|—|{_REASON}(?:e|e?s|p?n?ing)?\b")
_IN_REASON = re.compile(rf"{_REASON}(?:e|e?s|p?n?ing)?\b[^.!;\n]*$")
_CHOICE = (
    r"(?:play|mov|choos|pick|tak|select|mark|plac|putt?|go)(?:e|e?s|ing)?"
    r"|cell|square|position|spot|space|box|number|answer|action|choice"
)
# What says that the number after it is a move.
_CUE = re.compile(rf"(?:\b(?:{_CHOICE}|at|in|on|to|with|for|is|be|[xo])\b|[:=#>→])\W{{0,4}}$")
_OWN_CHOICE = re.compile(rf"\b(?:i|we|my|best|optimal|answer|should|must)\b|^\W*(?:{_CHOICE})\b")
_HOW_SOON = rf"(?:just |only )?(?:\d|(?:{'|'.join(NUMBER_WORDS)}|a single|a move)\b)"
# What says that a cell near it may not be the speaker's move.
_HEDGE = re.compile(
    r"\b(?:not|never|cannot|avoid|taken|occupied|already|or|either|if|otherwise|could|might|your?"
    rf"|opponent|played|error|except|previous|wins? in(?! {_HOW_SOON})|than"
    r"|[xo] (?:is|has|holds|took|wins|threatens))\b|n['’]t\b|\?"
)
# The same, for a cell that nothing marks: it may also be held already, or meant for later.
_DOUBT = re.compile(
    rf"{_HEDGE.pattern}|\b(?:{statements.LATER}|unless|suppose|took|mine|gone|occupies"
    r"|(?:ha(?:ve|s|d)|got)(?! to\b)|(?:hold|own|control)s|i (?:hold|own|control))\b"
)
_LANDMARK = re.compile(
    r"\b(?:(?:next|adjacent|close|opposite|diagonal|diagonally) to|opposite|beside|near|above|below"
    r"|under|from|(?:left|right) of) (?:(?:the|my|own|your|their|its|\w+'s|[xo]|mark|stone"
    r"|at|in|on|cell|square|position) )*\(?$"
)
_IN_PREMISE = re.compile(
    r"(?:\b(?:since|because|given|now that|although|while)|(?:^|[.!\n]) *with)\b[^,.!;\n]*$"
    rf"|{_LANDMARK.pattern}"
)
_JSON = re.compile(r"""["']\w+["']\s*:""")
_CHANGED = "gives a move, and then may take it back or change it"


class _Answer(NamedTuple):
    cells: set[int | None]
    start: int
    end: int


class Reader(CellFinder):
    """Reads replies about one size of board."""

    def cell(self, reply: str) -> int:
        """The cell, which may be `OFF_BOARD`. A ValueError completes "the reply ..."."""
        text = reply.lower().replace("\u00a0", " ").replace("’", "'")
        text = text.rpartition("</think>")[2].strip()
        if "<think>" in text:
            raise ValueError("ends before its reasoning does")
        text = in_digits(text)
        prose = without_drawings(text)
        cells = self._alone(text) or self._marked(prose)
        if not (cells or _JSON.search(text)):
            cells = self._stated(prose, set())
        cells = cells or (self._implied(prose) and self._implied(text))
        if len(cells) > 1:
            raise ValueError("names several cells, and marks none as the one answer")
        if (cell := next(iter(cells), None)) is None:
            is_named = any(mention.cell is not None for mention in self.mentions(text))
            raise ValueError(
                "names a cell, but not plainly as its move" if is_named else "is not a move"
            )
        return cell

    def _alone(self, text: str) -> set[int | None]:
        """The cell, if the text is that and its decoration."""
        bare = _DECORATED.fullmatch(text) if len(text) <= 200 else None
        text = bare[1] if bare else ""
        if text in NUMBER_WORDS:
            text = str(NUMBER_WORDS.index(text))
        text = re.sub(r"^(\d+)[-;](\d+)$", r"\1,\2", re.sub(r"^[(\[](\w+)[)\]]$", r"\1", text))
        if re.fullmatch(r"\d+, ?\d+", text):
            return {mention.cell for mention in self.mentions(text)}
        cell = self.numbering.read(text, self.board)
        return set() if cell is None else {cell}

    def _cells(self, text: str) -> set[int | None]:
        """Those that a marked answer names, before it starts to give reasons."""
        for part in (text, _END_OF_CLAUSE.split(text)[0]):
            if cells := self._alone(part):
                return cells
        if text.startswith("{"):
            part = re.sub(r"""["'](?!row|col)\w+["']\s*:\s*("[^"]*"|'[^']*'|[-\w.]+)""", "", text)
        part = re.sub(_MARKUP, "", part)
        mentions = list(self.mentions(part))
        cells = {mention.cell for mention in mentions}
        is_hedged = (
            _HEDGE.search(part)
            or statements.RETRACTION.search(part, 1)
            or (mentions and _LANDMARK.search(part[: mentions[0].start]))
        )
        return {*cells, None} if cells and is_hedged else cells

    def _answers(self, mark: re.Pattern[str], text: str) -> list[_Answer]:
        return [
            _Answer(cells, match.start("answer"), match.end("answer"))
            for match in mark.finditer(text)
            if (cells := self._cells(match["answer"]))
        ]

    def _marked(self, text: str) -> set[int | None]:
        """The last marked answer stands, unless the reply then seems to leave it."""
        found = [answers for mark in _MARKED if (answers := self._answers(mark, text))]
        if not found:
            return set()
        *earlier, last = found[0]
        # A weaker mark after it must agree.
        cells = last.cells.union(
            *(each.cells for others in found[1:] for each in others if each.start >= last.end)
        )
        clause_end = _END_OF_CLAUSE.search(text, last.start, last.end)
        rest = text[clause_end.start() if clause_end else last.end :].rpartition("}")[2]
        is_listed = any(
            each.cells != last.cells and _is_alternative(text, each, last) for each in earlier[-1:]
        )
        if is_listed or len(cells) > 1:
            raise ValueError("marks several cells as its answer, or casts doubt on the one")
        is_changed = any(each.cells != last.cells for each in earlier)
        if is_changed and {mention.cell for mention in self.mentions(rest)} - cells - {None}:
            raise ValueError(_CHANGED)
        return self._stated(rest, cells)

    def _stated(self, text: str, cells: set[int | None]) -> set[int | None]:
        """The move that stands at the end of the text, if it follows an answer of `cells`.

        A statement such as "I'll play 3" replaces another move only as a plain correction.
        """
        text, end = re.sub(_MARKUP, " ", text), 0
        # The cells of later statements that are neither firm nor asides.
        unsure: set[int | None] = set()
        for statement in statements.statements(text):
            cell, cell_end = self._cell_at(text, statement.cell_start)
            if statement.is_aside or statements.is_put_off(text, cell_end):
                continue
            stop = None if cell is None else statements.end_of_statement(text, cell_end)
            if stop is None or not statement.is_firm:
                clause = _END_OF_CLAUSE.split(text[statement.end : statement.end + 80])[0]
                unsure |= {mention.cell for mention in self.mentions(clause)}
                continue
            if cells - {cell} and not statements.is_correction(text[end:stop]):
                raise ValueError("gives several moves, and none plainly corrects the others")
            cells, end, unsure = {cell}, stop, set()
        if cells and (unsure - cells - {None} or self._leaves(text[end:], cells)):
            raise ValueError(_CHANGED)
        return cells

    def _cell_at(self, text: str, start: int) -> tuple[int | None, int]:
        """The cell that is named just here, perhaps twice as in "centre (5)", and where it ends."""
        if not (match := CELL.match(text, start)) or match["skip"]:
            return None, start
        cell, noun = self.named(match), statements.NOUN_AFTER.match(text, match.end())
        assert noun
        gap = statements.RESTATED.match(text, noun.end())
        again = gap and (CELL.match(text, gap.end() - 1) or CELL.match(text, gap.end()))
        if not again:
            return cell, noun.end()
        return cell if self.named(again) == cell else None, again.end()

    def _leaves(self, rest: str, cells: set[int | None]) -> bool:
        """Whether what follows an answer may take it back, or put another cell in its place."""
        rest = re.sub(r"^[ ,]*instead of [^,.!;\n]*", "", rest)
        others = [each for each in self.mentions(rest) if each.cell not in {*cells, None}]
        return (
            statements.withdraws(rest)
            or bool(others and statements.has_second_thoughts(rest))
            or any(statements.offers(rest, start, end) for _, start, end in others)
        )

    def _implied(self, text: str) -> set[int | None]:
        """The cell of a reply that neither marks nor states one."""
        cells = self._emphasised(text) or self._unmarked(text)
        ends = [mention.end for mention in self.mentions(text) if {mention.cell} == cells]
        if (
            ends
            and None not in cells
            and self._leaves(re.sub(_MARKUP, " ", text[ends[-1] :]), cells)
        ):
            raise ValueError(_CHANGED)
        return cells

    def _emphasised(self, text: str) -> set[int | None]:
        """Bold is also used for cells in passing, so it counts only at either end of a reply."""
        answers = self._answers(_EMPHASIS, text)
        if not answers:
            return set()
        last = answers[-1]
        before, after = text[: last.start], text[last.end :]
        sentence = re.split(r"[.!:]\s|\n|\b(?:so|therefore|thus)\b", before[-200:])[-1]
        clause = sentence + re.split(r"[.!,\n(]|\b(?:to|because|since)\b", after)[0]
        others_before, others_after = (
            {mention.cell for mention in self.mentions(part)} - last.cells
            for part in (before, after)
        )
        is_own = _OWN_CHOICE.search(sentence) or not re.search(r"\w", sentence)
        if others_after:
            is_meant = (
                is_own
                and not others_before
                and all(each.cells == last.cells for each in answers)
                and re.match(r"[*`_]+ ?(?:[-–—.!:(\n]|because|since|to\b)", after)
                and not any(statements.statements(after))
            )
        else:
            in_list = re.search(r"(?:^|\n) *(?:[-*•]|\d+[.)]) [^\n]*$", before[-200:])
            is_meant = not others_before or (
                is_own and not in_list and not any(self.mentions(sentence))
            )
        return last.cells if is_meant and not _DOUBT.search(clause) else set()

    def _unmarked(self, text: str) -> set[int | None]:
        if _JSON.search(text):
            # JSON, but with no key for a move.
            return set()
        text = re.sub(_MARKUP, " ", text).strip()
        # A line that is named in a reason, as in "to complete the top row", is no second answer.
        mentions = [
            mention
            for mention in self.mentions(text)
            if mention.cell is not None
            or not _IN_REASON.search(text[max(mention.start - 80, 0) : mention.start])
        ]
        cells = {mention.cell for mention in mentions}
        if len(cells) != 1:
            return cells
        # Something must say that the one cell is a move, and nothing that it is not.
        is_cued = any(
            not re.fullmatch(r"[\d, ]+", text[start:end])
            or _CUE.search(text[max(start - 20, 0) : start])
            or (start < 2 and re.match(r"\s*(?:[-–—.,:!()\n]|is\b|wins|looks)", text[end:]))
            for _, start, end in mentions
        )
        is_hedged = any(_DOUBT.search(_clause(text, mention)) for mention in mentions)
        is_passing = all(_is_in_passing(text, mention) for mention in mentions[:9])
        return cells if is_cued and not (is_hedged or is_passing) else set()


def _clause(text: str, mention: Mention) -> str:
    """The words around a mention, as far as the next stop or reason."""
    stop = r"[.!;\n]|\b(?:because|since|so|to (?:block|stop|win|prevent))\b"
    before = re.split(stop, text[max(mention.start - 80, 0) : mention.start])[-1]
    return f"{before} {re.split(f'{stop}|,(?! or)', text[mention.end : mention.end + 80])[0]}"


def _is_in_passing(text: str, mention: Mention) -> bool:
    """Whether the cell is a premise or a landmark, or the move is another, as in "a corner"."""
    before = text[max(mention.start - 80, 0) : mention.start]
    if _IN_PREMISE.search(before):
        return True
    if re.search(r"\bthreat\w* to win \w+ $", before):
        return not re.search(r"\bblock (?:it|that|there)\b", text)
    if re.search(rf"\b(?:{_CHOICE}) is $", before):
        return False
    if re.match(rf"\W*(?:(?:{_CHOICE}) )?$", text[: mention.start]) and re.match(
        r" *[.!\n—–-]", text[mention.end :]
    ):
        return False
    stated = [
        (each.end, re.split(r"[.!;\n]", text[each.end : each.end + 80])[0])
        for each in statements.statements(text)
        if each.start < each.end and not each.is_aside
    ]
    return bool(stated) and not any(
        start <= mention.start <= start + len(words)
        or re.match(r" *(?:$|(?:with )?(?:it|that|there)\b)", words)
        for start, words in stated
    )


def _is_alternative(text: str, first: _Answer, second: _Answer) -> bool:
    """Whether two marked answers stand side by side, with no change of mind between them."""
    between = text[min(first.end, second.start) : second.start]
    if re.search(r"\b(?:wait|actually|instead|correction|final)", text[first.start : second.start]):
        return False
    return len(re.findall(r"[a-z]+", between)) <= 3
