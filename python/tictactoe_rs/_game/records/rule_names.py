"""Rules as other programs name them: in SGF's RU, and in the league of a `.psq`."""

import re

# The first that fits is taken. The names after renju are its rules for the opening.
_NAMES = {
    "caro-long": "caro ?long",
    "caro": "(standard )?caro",
    "misere": "mis[eè]re",
    "renju": "(standard |free )?renju|rif|yamaguchi|taraguchi|soosyrv|tarannikov|sakata",
    "freestyle": "free ?style|free",
    "standard": "standard",
}
_ANY_NAME = re.compile("|".join(_NAMES.values()))
# Words that may stand beside a name and change nothing.
_NEUTRAL = re.compile(
    r"\b(gomoku|five in a row|rules?|opening|swap|(long )?pro|classic(al)?|international"
    r"|federation|gomocup|league|group|final|\d+|[a-z])\b"
)


def named_rule(text: str) -> str | None:
    """None unless the text names one rule, and has no other word that could change it."""
    # KataGo's form, as in basicruleRENJUvcnruleNOVC.
    if packed := re.match("basicrule([a-z]+?)(vcnrule|$)", text := text.lower()):
        text = packed[1]
    rest, found = " ".join(re.findall(r"[^\W\d_]+|\d+", text)), []
    for rule, form in _NAMES.items():
        rest, count = re.subn(rf"\b({form})\b", "", rest)
        found += [rule] if count else []
    return found[0] if len(found) == 1 and not _NEUTRAL.sub("", rest).strip() else None


def mentions_rule(text: str) -> bool:
    return bool(_ANY_NAME.search(text.lower()))
