"""Where a real model's tokens explain its mistakes. Each claim has a test against the model."""

from typing import NamedTuple
from urllib.parse import urlencode

from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.tokens.figures import Figure, Panels, Strip, strip
from bpe_explorer.tokens.wording import counted

MODEL = "gpt2"
QUESTION, FRUIT = "How many r's are in strawberry?", " strawberry"


class Case(NamedTuple):
    title: str
    texts: tuple[str, str]
    moral: str  # {0} and {1} stand for the tokens of each text, counted


CASES = [
    Case(
        "Counting letters",
        (" banana", " b a n a n a"),
        "The word is {0}, and its number does not say how many a's it holds. Spelled out it is "
        "{1}, and each a is the same number, there to be counted.",
    ),
    Case(
        "Digits in a sum",
        ("1234 + 5678", "2020 + 2500"),
        "Four digits may be cut two and two, one and three, or not at all. Ones, tens and "
        "hundreds do not line up, as they must to add in columns.",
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
        "A word's token starts with the space before it. A prompt that ends in a space has "
        "spent that space already, so the usual token for “time” no longer fits.",
    ),
    Case(
        "Indentation",
        ("        return x", "\treturn x"),
        "GPT-2 has no token for a run of spaces, so this line of code takes {0}. With a tab it "
        "takes {1}, and “return” gets another number.",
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
        "This odd name was common enough in the tokenizer's text to be {0}, where a like name "
        "takes {1}. If the model's own training text lacks it, the model never learns what that "
        "number means.",
    ),
    Case(
        "JSON or YAML",
        ('{"name": "Ada", "age": 36}', "name: Ada\nage: 36"),
        "This record takes {0} as JSON and {1} as YAML. Quotes and braces are paid for too, in "
        "time and in room in the context.",
    ),
]


class Contrast(Figure, tag="contrast"):
    strips: list[Strip]
    links: list[str]


class Opening(NamedTuple):
    figures: list[Figure]
    cases: Panels


def encode_link(text: str) -> str:
    """Relative, so that it holds under any host's prefix."""
    return "encode?" + urlencode({"tokenizer": MODEL, "text": text})


@remember
def opening(model: Handle) -> Opening:
    tokenizer, notation = model.tokenizer, model.notation

    def contrast(case: Case) -> Contrast:
        encoded = [tokenizer.encode(text) for text in case.texts]
        counts = [counted(len(ids), "token") for ids in encoded]
        strips = [strip(ids, notation) for ids in encoded]
        links = list(map(encode_link, case.texts))
        return Contrast(strips, links, title=case.title, note=case.moral.format(*counts))

    ids, [fruit] = tokenizer.encode(QUESTION), tokenizer.encode(FRUIT)
    figures: list[Figure] = [
        strip(ids, notation, show="text", linked=True, title="You write"),
        strip(
            ids,
            notation,
            show="ids",
            linked=True,
            title=f"{model.label} gets",
            note=f"“strawberry” and its space are {fruit}. There is no r in that to count.",
        ),
    ]
    return Opening(figures, Panels(list(map(contrast, CASES)), least_width=380))
