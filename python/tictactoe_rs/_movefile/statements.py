"""The English of stating a move, as in "I'll play 3", and of taking one back.

The text is in lower case. Only known words may stand around the cell, so that a phrase such as
"next to 5" is never taken for a move.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_ADVERB = r"(?:(?:just|now|simply|therefore|definitely|actually|really|instead|still) )?"
_WILL = r"(?:'ll| will| shall| should| must|(?:'m| am)(?: going to)?| (?:need|have|choose) to)"
_VERB = r"(?:play|choos|pick|tak|go|select|mark|plac|putt?|mov|block|claim)(?:e|ing)?"
_OPENER = re.compile(
    rf"\bi {_ADVERB}{_VERB}\b|\bi{_WILL} {_ADVERB}(?:{_VERB}|start|open)\b"
    rf"|\blet(?: me|'s) {_ADVERB}{_VERB}\b"
    r"|(?:^|(?<=[.!\n])|\bso\b)(?=[\w ()-]{1,25} it is *(?:[.!\n]|$))"
)
_NOUN = r"(?:cell|square|position|spot|space|box|number|point)"
_PLACE = r"(?:corner|edge|side)"
# The words between the verb and the cell.
_LEAD = re.compile(
    r" *(?:(?:(?:my|an?) +)?(?:[xo]|mark|stone|piece|move|it) +(?=at|in|on|to|by|with))?"
    r"(?:(?:at|in|on|to|into|with|for|by (?:playing|taking)(?: at)?) +)?"
    rf"(?:(?:the|an?) +(?:(?:opposite|remaining|empty|free|open|last) )?(?:{_PLACE}|{_NOUN})"
    r"(?: *[,:(] *| +at +| +))?"
    rf"(?:the +)?(?:{_NOUN} +#?)?"
)
# The words that may follow the cell: first its noun, then the end of the clause.
NOUN_AFTER = re.compile(rf"(?: +(?:{_PLACE}|{_NOUN})\b)?")
RESTATED = re.compile(rf" *[,(] *(?:the +)?(?:{_NOUN} +)?")
_END = re.compile(
    r"\)?(?: +(?:instead(?! of)|now|here|this (?:turn|time)|it is|then(?=[.!])))?"
    r"(?= *(?:$|[.!;,\n(—–]|- |(?:and|to|because|since|so|which|for the win|instead of"
    r"|as (?:it|that|this|my move|[xo]))\b))"
)
LATER = r"next (?:turn|time|round)|following (?:turn|move)|later|afterwards?|eventually|future"
_IF = r"if|unless|when(?:ever)?|once|after|in case|provided|otherwise"
_ASIDE_BEFORE = re.compile(
    rf"\b(?:(?!if i do(?:n't| not)\b.*\bso\b)(?:{_IF})|then|next|second(?=,)|{LATER})\b"
)
_ASIDE_AFTER = re.compile(rf"\b(?<!at )(?:{_IF})\b|^\W*(?:(?:on )?(?:my|the) )?(?:next|{LATER})\b")
_UNSURE = re.compile(
    r"\b(?:not|never|doubt|maybe|perhaps|whether|either|or|why|say|says|said|example|usually"
    r"|normally|thinks|expects|hopes|(?:last|previous) (?:turn|move|time)|earlier)\b"
    r"|n't\b|[\"“]|\b(?:should|shall|can|could|do|will) $"
)
# From here on, a reply may be trying moves out.
_TRIAL = re.compile(
    r"\b(?:suppose|supposing|imagine|assume|assuming|what if|let(?:'s| me) (?:try|say)"
    r"|(?:option|case|scenario) \w\b)"
)
_NEXT_CLAUSE = re.compile(r"[.!;\n]|\b(?:and|because|since|so|then)\b")

RETRACTION = re.compile(
    r"\b(?:wait(?! for| to| and)|hold on|oops|scratch that|never ?mind|correction|i meant?"
    r"|but first|second thoughts?|on reflection|my (?:mistake|bad)|chang\w+ my (?:mind|move|answer)"
    r"|take (?:that|it) back|(?:that|this)(?: loses| fails|(?:'s| is| was) (?:wrong|a mistake)))\b"
    r"|\b(?:it|that)(?:'s| is) (?:already )?(?:taken|occupied|illegal)\b"
    r"|\bno *[,.!—–-]|(?:^|[.!,\n—–-]|\bbut) *actually\b"
)
# This "no" checks an answer, and does not take it back.
_NO_THREAT = re.compile(r"\b(?:can|could|does|will) (?:[xo]|they|\w+ opponent) win[^?.!]*\?\s*no\b")
_INSTEAD = re.compile(r"\binstead\b(?! of)")
# These may only explain, so they matter only where another cell is named.
_SECOND_THOUGHT = re.compile(
    r"\b(?:actually|instead|rather|sorry|or|but|alternatively|however|hmm+|(?<!no )better|prefer"
    r"|reconsider\w*|switch\w*|make (?:it|that)|i(?:'d| would| could| might| won't))\b"
)
_PUT_FORWARD = re.compile(
    rf"(?:(?:^|[.!\n])(?: *\w+,)?|\b(?:so|therefore|thus"
    r"|now)\b,?) *(?:(?P<verb>{_VERB}) (?:at |with )?)?"
    rf"(?:the )?(?:{_NOUN} )?$"
)
_PRAISED = re.compile(
    r" *(?:wins|blocks|it is|(?:is|would be|looks|seems) (?:\w+ ){0,2}"
    r"(?:best|stronger|strongest|right|correct|needed|forced|block"
    r"|necessary|winning|move|answer|choice))\b"
)


class Statement(NamedTuple):
    """Words such as "I'll play". A cell that they state would start at `cell_start`.

    An aside is under a condition, or for a later turn. A firm one is neither that, nor in doubt.
    """

    start: int
    end: int
    cell_start: int
    is_aside: bool
    is_firm: bool


def statements(text: str) -> Iterator[Statement]:
    trial = _TRIAL.search(text)
    for opener in _OPENER.finditer(text):
        start, end = opener.span()
        before = re.split(r"[.!?\n]", text[max(start - 300, 0) : start])[-1]
        lead = _LEAD.match(text, end)
        assert lead
        is_aside = bool(_ASIDE_BEFORE.search(before))
        is_unsure = (
            _UNSURE.search(re.split(r"\b(?:so|therefore|thus)\b", before)[-1])
            or (trial and trial.start() < start)
            # "I block 4" may name the opponent's cell.
            or ("block" in opener[0] and not re.search(r"\b(?:at|in|on|with|by)\b", lead[0]))
        )
        yield Statement(start, end, lead.end(), is_aside, not (is_aside or is_unsure))


def is_put_off(text: str, cell_end: int) -> bool:
    """Whether a condition or a later turn follows the cell."""
    return bool(_ASIDE_AFTER.search(_NEXT_CLAUSE.split(text[cell_end : cell_end + 200])[0]))


def end_of_statement(text: str, cell_end: int) -> int | None:
    """None if the words after the cell are unknown, ask a question, or go on to list cells."""
    end, after = _END.match(text, cell_end), text[cell_end : cell_end + 200]
    is_list = re.match(rf"\)? *(?:,|,? *(?:and|to)) *(?:{_NOUN} )?[a-z]?\d", after)
    is_open = re.match(r"[^.!\n,]*\?|\)?, *(?:but|or|maybe|perhaps)\b", after)
    return end.end() if end and not (is_list or is_open) else None


def is_correction(text: str) -> bool:
    return bool(RETRACTION.search(_NO_THREAT.sub("", text)) or _INSTEAD.search(text))


def withdraws(rest: str) -> bool:
    """Whether what follows an answer takes it back, and does not then confirm it."""
    return is_correction(re.split(r"\byes\b", rest)[-1])


def offers(rest: str, start: int, end: int) -> bool:
    """Whether the cell at this place, in what follows an answer, is put forward to replace it."""
    before = _PUT_FORWARD.search(rest, max(start - 40, 0), start)
    is_alone = before and (before["verb"] or re.match(r" *(?:[.!\n]|$)", rest[end : end + 9]))
    return bool(is_alone or _PRAISED.match(rest, end))


def has_second_thoughts(rest: str) -> bool:
    return bool(_SECOND_THOUGHT.search(rest)) or is_correction(rest)
