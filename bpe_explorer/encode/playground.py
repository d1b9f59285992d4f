"""The box and its tokens, as web/playground.js receives them."""

from msgspec import Struct

from bpe.comparison import compression_ratio
from bpe_explorer.encode.encoding import Encoding
from bpe_explorer.encode.stage_list import template_sides, typed_specials
from bpe_explorer.picker.chat import has_chat
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.server.limits import TRIAL_TEXT_BYTES
from bpe_explorer.tokens.cards import Cards, Line, cards_of, joined, tokens_in
from bpe_explorer.tokens.layout import Layout, lay_out
from bpe_explorer.tokens.wording import counted, ratio_text, trip_text

PAGE = 400  # tokens


class Tokens(Struct, rename="camel"):
    """One page of them. Choosing a token or a page sends its place in the text."""

    count: str
    summary: str
    layout: Layout
    cards: Cards
    first: int
    places: list[int]
    page: str  # which tokens these are, if not all
    earlier: int | None
    later: int | None
    all_ids: str
    template: Line
    special: int | None  # a special token that is typed in the text
    offers_chat: bool


class Playground(Struct, rename="camel"):
    session: str
    text: str
    special_tokens: bool
    hide_answer: bool
    has_stepper: bool
    answered: float  # the time of the edit that this is about
    is_whole_page: bool  # whether the explanation below was drawn again too
    tokens: Tokens | None = None
    chosen: tuple[int, int] = (0, 0)  # the tokens that are explained below
    follows: bool = False  # whether to scroll to them, which the visitor chose
    is_hidden: bool = False  # until Reveal, so that no tokens are sent
    problem: str = ""
    longest: int = TRIAL_TEXT_BYTES


@remember
def page_of_tokens(chosen: Handle, encoding: Encoding, page: int) -> Tokens:
    tokenizer, notation = chosen.tokenizer, chosen.notation
    ids = encoding.ids
    shown = range(page * PAGE, min((page + 1) * PAGE, len(ids)))
    layout = lay_out(encoding.by_word(shown), notation)
    sides = joined(([*added, f" {side}"] for side, added in template_sides(tokenizer)), " and ")
    template = ["The language model also gets ", *sides, " the text. The count leaves that out."]
    special = typed_specials(encoding.text, tokenizer)[:1]
    is_a_chat = special or any(isinstance(word, int) for word in encoding.words)
    facts = [
        f"{ratio_text(compression_ratio(len(encoding.text.encode()), len(ids)))} bytes per token",
        trip_text(encoding.round_trip, encoding.unknown),
    ]
    if chosen.whole:
        used, total = len(tokenizer.merges), len(chosen.whole.tokenizer.merges)
        facts.append(f"{used:,} of {counted(total, 'merge')}")
    return Tokens(
        count=counted(len(ids), "token"),
        summary=" · ".join(facts),
        layout=layout,
        cards=cards_of(notation, {*layout.symbols, *tokens_in([sides]), *special}),
        first=shown.start,
        places=list(map(encoding.place_of, shown)),
        page=f"Tokens {shown.start + 1:,} to {shown.stop:,}" if len(shown) < len(ids) else "",
        earlier=encoding.place_of(shown.start - 1) if shown.start else None,
        later=encoding.ends[shown.stop] if shown.stop < len(ids) else None,
        all_ids=str(ids.tolist()),
        template=template if sides else [],
        special=special[0] if special else None,
        offers_chat=has_chat(chosen) and not is_a_chat,
    )
