"""What a line is that the grammar does not take: a title, some working, or a merge after all."""

import regex

from bpe_explorer.answers import phrases
from bpe_explorer.answers.lexemes import Lexemes
from bpe_explorer.answers.spelling import MadeSoFar

_PROSE = phrases.FILLERS | phrases.WORKING_WORDS | phrases.REMARK_WORDS | phrases.TITLE_WORDS
_WORD = regex.compile(r"\p{L}+")


def words_in(text: str) -> list[str]:
    return _WORD.findall(text[:200].lower())


def names_an_encoding(text: str) -> bool:
    words = set(words_in(text))
    is_named = any(word.startswith(("encode", "tokeniz", "tokenis")) for word in words)
    return is_named and not words & phrases.CHOICE_WORDS


def speaks_of_merging(text: str) -> bool:
    return bool(regex.search(r"[+→]|->", text) or phrases.CHOICE_WORDS & {*words_in(text)})


def may_be_a_merge(text: str, made: MadeSoFar, is_first: bool) -> bool:
    """In doubt it may, since the student is then asked."""
    line = Lexemes(text, made)
    places = range(len(line))
    if "+" in text or any(line.kind(at) == "arrow" and line.text(at) != "=" for at in places):
        return True
    words = [
        at
        for at in places
        if line.kind(at) in ("word", "quoted") and line.text(at).strip("#-–—•*/")
    ]
    said = set(map(line.word, words))
    if not words:
        return not (text.isdecimal() and len(text) < 6 and int(text) == len(made.pairs) + 1)
    if names_an_encoding(text):
        return False
    if any(map(line.looks_like_pair, places)):
        return True
    is_title = line.word(words[0]) in phrases.TITLE_WORDS or said & {"bpe", "encoding"}
    if is_title and is_first:
        return False
    prose = _PROSE | phrases.SHORT_WORDS if len(words) > 2 else _PROSE
    strangers = [line.cell(at) for at in words if line.word(at) not in prose]
    if any(each in made and not is_title for each in strangers):
        return True
    if any(made.cuts(each) and not each[0].isupper() for each in strangers):
        return True
    if not is_first and said & phrases.CHOICE_WORDS:
        return any(
            len(each) < 4 or not each.isalpha() or made.is_part_of(each) for each in strangers
        )
    if not is_first and sum(line.kind(at) == "quoted" for at in words) > 1:
        return True
    if len(words) > 2 or len(strangers) < len(words) or text.endswith(":") or text[0] == "#":
        # After a step's number, the merge is due.
        return bool(strangers and not is_first and regex.match(r"\d+[.)]\s+\p{Ll}", text))
    is_name = strangers[0].istitle()
    if len(words) == 1:  # the corpus may come first, in rows such as `hug 10`
        return not (is_name or (is_first and line.kind(words[0] + 1) != "edge"))
    return not (is_first and is_name)
