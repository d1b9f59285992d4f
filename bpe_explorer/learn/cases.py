"""Where a real model's tokens explain its mistakes. Each claim has a test against the model."""

from itertools import accumulate
from typing import NamedTuple
from urllib.parse import urlencode

from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.tokens.figures import Figure, Panels, Strip, strip
from bpe_explorer.tokens.wording import counted

MODEL = "gpt2"
CASES_IN_VIEW = 3
# Words cut into their smallest parts that have a meaning. The cuts are model-labelled.
MORPHEMES = (
    "un happi ness",
    "token iz ation",
    "help ful",
    "re play ed",
    "dis like s",
    "sun flower",
)


class Case(NamedTuple):
    title: str
    texts: tuple[str, str]
    moral: str  # {0} and {1} stand for the tokens of each text, counted


CASES = [
    Case(
        "Counting letters",
        (" banana", " b a n a n a"),
        "The word is {0}, and its id does not say how many a's it holds. Spelled out, it is "
        "{1}. Each a then has the same id, so a model can count them.",
    ),
    Case(
        "Digits in a sum",
        ("1234 + 5678", "2020 + 2500"),
        "Four digits may be cut two and two, one and three, or not at all. So the ones, tens and "
        "hundreds do not line up, which makes adding harder.",
    ),
    Case(
        "Capitals",
        ("Please read the instructions", "PLEASE READ THE INSTRUCTIONS"),
        "The same words take {0}, and in capitals {1}. The two share none, so the model has to "
        "learn that they mean the same.",
    ),
    Case(
        "A trailing space",
        ("Once upon a time", "Once upon a "),
        "A word's token starts with the space before it. If a prompt ends in a space, "
        "that space is used up, so the usual token for “time” no longer fits.",
    ),
    Case(
        "Indentation",
        ("        return x", "\treturn x"),
        "GPT-2 has no token for a run of spaces, so this line of code takes {0}. With a tab it "
        "takes {1}, and “return” gets another id.",
    ),
    Case(
        "One accent, written two ways",
        ("un café", "un cafe\u0301"),
        "Unicode can write é as one character, or as e and a separate accent. They look alike "
        "on a screen, yet the first text is {0} and the second {1}.",
    ),
    Case(
        "A token that may go untrained",
        (" SolidGoldMagikarp", " SolidGoldMackerel"),
        "This odd name was common enough in the tokenizer's text to be {0}, whereas a similar name "
        "takes {1}. If the model's own training text lacks it, the model never learns what that "
        "token means.",
    ),
    Case(
        "JSON or YAML",
        ('{"name": "Ada", "age": 36}', "name: Ada\nage: 36"),
        "This record takes {0} as JSON and {1} as YAML. Quotes and braces are tokens too, so "
        "they cost time and money.",
    ),
]


class Contrast(Figure, tag="contrast"):
    strips: list[Strip]
    links: list[str]


@remember
def case_figures(model: Handle) -> list[Contrast]:
    def contrast(case: Case) -> Contrast:
        encoded = [model.tokenizer.encode(text) for text in case.texts]
        counts = [counted(len(ids), "token") for ids in encoded]
        strips = [strip(ids, model.notation) for ids in encoded]
        # The links are relative, so that they hold under any host's prefix.
        links = ["encode?" + urlencode({"tokenizer": MODEL, "text": text}) for text in case.texts]
        return Contrast(strips, links, title=case.title, note=case.moral.format(*counts))

    return list(map(contrast, CASES))


@remember
def reading_figure(model: Handle, sentence: str) -> Strip:
    """Show a sentence as its tokens, each over the id that a model gets."""
    ids = model.tokenizer.encode(sentence)
    return strip(
        ids,
        model.notation,
        title=f"{model.label} gets only these numbers.",
        summary=f"Your text is {counted(len(ids), 'token')}. The number under a token is its id.",
        note="A number does not say which letters its token holds. The sign ␣ stands for a space.",
    )


@remember
def morpheme_figure(model: Handle) -> Panels:
    """Set the tokens of some words beside their morphemes."""
    figures = []
    for written in MORPHEMES:
        morphemes = written.split()
        ids = model.tokenizer.encode("".join(morphemes))
        ours = set(accumulate(len(model.notation.text_bytes(token)) for token in ids))
        theirs = set(accumulate(map(len, morphemes)))
        note = "Some cuts fall inside a morpheme."
        if ours <= theirs:
            note = (
                "The tokens are the morphemes." if ours == theirs else "Some morphemes stay joined."
            )
        figures.append(strip(ids, model.notation, "text", title=" + ".join(morphemes), note=note))
    return Panels(figures, least_width=300)
