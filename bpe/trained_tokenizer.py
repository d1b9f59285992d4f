"""A tokenizer whose text is prepared by our own `Settings`, and not by a `tokenizer.json`."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain, count

from bpe.model import Model
from bpe.settings import Settings
from bpe.text.split import cut_at, normalize, split_in_pieces, split_plain
from bpe.tokenizer import Span, Tokenizer


class TrainedTokenizer(Tokenizer):
    """A model with the settings that prepare its text. Special tokens take the next free ids."""

    settings: Settings

    def __init__(self, model: Model, settings: Settings, special_ids: Iterable[int] = ()) -> None:
        self.model = model
        self.settings = settings
        ids = list(special_ids) or count(len(model.vocabulary))
        self.id_of_special = dict(zip(settings.special_tokens, ids, strict=False))
        # Two names may share an id, as in o200k_harmony. The id then decodes to the first.
        names: dict[int, str] = {}
        for name, token in self.id_of_special.items():
            names.setdefault(token, name)
        self.added_tokens = names
        self.special_ids = set(names)
        self.is_byte_level = settings.base == "bytes"

    @property
    def is_published(self) -> bool:
        """A rank file, or GPT-2's list of merges, does not say how often its pairs occurred."""
        return bool(self.merges) and self.merges[0].count is None

    def normalize(self, text: str) -> str:
        return normalize(text, self.settings)

    def with_model(self, model: Model) -> "TrainedTokenizer":
        return TrainedTokenizer(model, self.settings, self.id_of_special.values())

    def each_word(self, text: str, special_tokens: bool = False) -> Iterable[str | int]:
        ids = self.id_of_special if special_tokens else {}
        return chain.from_iterable(
            words
            for part in cut_at(ids, text)
            for words in ([[ids[part]]] if part in ids else split_in_pieces(part, self.settings))
        )

    def origins(self, text: str, special_tokens: bool = False) -> Iterator[Span]:
        names = self.settings.special_tokens if special_tokens else ()
        offset = 0
        for part in cut_at(names, text):
            if part in names:
                yield offset, offset + len(part)
            else:
                sources = [at for at, each in enumerate(part, offset) for _ in self.normalize(each)]
                normalized, end = self.normalize(part), 0
                for word in split_plain(part, self.settings):
                    end = normalized.index(word, end) + len(word)
                    yield from ((at, at + 1) for at in sources[end - len(word) : end])
            offset += len(part)

    def decode_bytes(self, ids: Iterable[int]) -> bytes:
        ids = list(ids)
        spelled = {token: self._as_text(token) for token in set(ids)}
        buffer = io.BytesIO()  # `bytes.join` would need 80 bytes of scratch space for each id
        buffer.writelines(map(spelled.__getitem__, ids))
        text = buffer.getvalue()
        if ids and ids[-1] in self.model.word_ends:
            return text[:-1]  # a marker is the space *between* words, so the last one is nothing
        return text.removeprefix(b" ") if self._puts_spaces_back else text

    @property
    def _puts_spaces_back(self) -> bool:
        """WordPiece knows where words start, and so where whitespace was dropped."""
        return bool(self.model.prefix) and self.settings.drops_whitespace

    def _as_text(self, token: int) -> bytes:
        text = self.text_bytes(token)
        if token in self.model.word_ends:
            return text + b" "
        starts_word = self._puts_spaces_back and text == self.token_bytes(token)
        return b" " + text if starts_word else text
