"""One line of a merge list: its numbering, then its tokens as they stand or by the grammar."""

import re

import regex

from bpe_explorer.answers import phrases
from bpe_explorer.answers.merge_grammar import Parser, Stated
from bpe_explorer.answers.spelling import HEX_BYTE, MadeSoFar

_FIELD = r"(?:⟨[^⟨⟩]{1,400}⟩|\S)++"
_AS_IT_STANDS = regex.compile(
    rf"(?P<left>{_FIELD})\s++(?:\+\s++)?(?P<right>{_FIELD})"
    rf"(?:\s++(?:=|→|->)\s++(?P<token>{_FIELD})(?=\s*+$|\s++[(\d]))?(?P<rest>.*)"
)
_NUMBERING = regex.compile(
    rf"(?i)(?:(?:[-*•–]|#++)\s++)?(?:(?:(?:{'|'.join(phrases.STEP_WORDS)})\.?\s*+)?[#(\[]?"
    r"(?:[mrs](?=[0-9]{1,6}\s?[:=.)]))?(?P<step>[0-9]{1,6})(?:st|nd|rd|th|\s?/\s?[0-9]{1,6})?"
    r"(?:[.):\]]:?\s*+|\ufe0f?\u20e3\s*+|[,;](?=\D)|(?<=[mrs][0-9]+)\s?=\s*+|\s++[-–—]\s|\s++)"
    r"|(?:\(?[a-z]\)|[ivx]{1,4}\.)\s++(?=\S+[ +,]))?"
)


def read_as_it_stands(line: str, made: MadeSoFar) -> Stated | None:
    """`a b` or `a + b = ab` with tokens that the list has, be they quotes or brackets."""
    step, rest = _without_numbering(line, made)
    ways = [(None, line), (step, rest)]
    for number, text in reversed(ways) if _is_due(step, made) else ways:
        match = _AS_IT_STANDS.fullmatch(text)
        if match and match["left"] in made and match["right"] in made:
            more = re.match(rf" {HEX_BYTE}", text[match.end("right") :])
            has_plus = "+" in text[match.end("left") : match.start("right")]
            run = match["right"] + more[0] if more and has_plus else text[: match.end("right")]
            if more and run in made:
                continue  # in `97 + E3 81` and `E3 81 97`, the last byte is no count
            merge = Stated(match["left"], match["right"], step=number, is_announced=bool(number))
            token = match["token"] or ""
            if token and not made.joins(merge.left, merge.right) & set(made.spell(token)):
                token, after = "", text[match.end("right") :]
            else:
                after = match["rest"]
            merge.token = token
            if not after or (_is_detail(after) and Parser(after, made, merge).parse() == []):
                return merge
    return None


def _is_detail(text: str) -> bool:
    return len(text) < 400 and not text.lstrip().startswith(("+", ","))


def read_merges(line: str, made: MadeSoFar, *, joined: bool = False) -> list[Stated] | None:
    """The merges on a line, or None. With `joined`, `ug` stands for `u g`.

    >>> [(each.left, each.right, each.count) for each in read_merges("u g (20), p+u", MadeSoFar())]
    [('u', 'g', '20'), ('p', 'u', '')]
    """
    step, rest = _without_numbering(line, made)
    for number, text in dict.fromkeys([(step, rest), (None, line)]):
        if merges := Parser(text, made, step=number, joined=joined).parse():
            return merges
    return None


def read_more(line: str, made: MadeSoFar, merge: Stated) -> bool:
    """Whether the line only goes on about a merge, as `New token: ug` does."""
    text = _without_numbering(line, made)[1]
    before = vars(merge).copy()
    is_labelled = re.match(r"(?i)(?:new |merged )?(?:token|symbol|result|freq|count)\w*:.", text)
    if is_labelled and Parser(text, made, merge).parse() == []:
        return True
    vars(merge).update(before)
    return False


def _without_numbering(line: str, made: MadeSoFar) -> tuple[int | None, str]:
    match = _NUMBERING.match(line)
    assert match  # all of it is optional
    step, rest = int(match["step"]) if match["step"] else None, line[match.end() :]
    is_byte = re.match(r"[89][0-9] ", line) and not _is_due(step, made)
    return (None, line) if is_byte or re.match(r"[0-9]+ \+ \S+(?: [=→(]|$)", line) else (step, rest)


def _is_due(step: int | None, made: MadeSoFar) -> bool:
    """Steps are counted from 0 or from 1."""
    return step in (len(made.pairs), len(made.pairs) + 1)
