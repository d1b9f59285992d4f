"""All that a `tokenizer.json` does before its model, run safely by the `tokenizers` library."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any

from bpe.errors import InputError
from bpe.formats.huggingface import library
from bpe.formats.huggingface.growth import growth_of
from bpe.formats.huggingface.worker import find_apart
from bpe.text.own_pattern import drops, seconds_allowed
from bpe.text.split import CL100K_PATTERN, PATTERNS

if TYPE_CHECKING:
    from tokenizers import Tokenizer

NEVER_TYPED = "\ufdd0"  # Unicode keeps it for a program's own use

# Is told how many bytes of memory a long text that cannot be cut will take. It may refuse.
Reserve = Callable[[int], object] | None


def in_its_dialect(pattern: str) -> str:
    """Respell the two parts of tiktoken's patterns that the library would read differently."""
    return pattern.replace(r"\p{N}{1,3}+", r"(?>\p{N}{1,3})").replace(r"\s++$", r"\s++\z")


# Patterns that are known to end quickly: ours, Qwen's, and the simplest of other files.
_KNOWN = {*PATTERNS.values(), PATTERNS["gpt4"].replace("{1,3}", ""), in_its_dialect(CL100K_PATTERN)}
_KNOWN |= {" {2,}", r"\s+", r"\p{N}{1,3}", r"\A##", rf"\A{NEVER_TYPED}##"}
_KNOWN |= {  # Falcon's, Qwen3.5's and Mistral's
    "[0-9][0-9][0-9]",
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}|"
    r" ?[^\s\p{L}\p{M}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+",
    PATTERNS["gpt4o"].replace("(?i:'s|'t|'re|'ve|'m|'ll|'d)?", "").replace("{1,3}", ""),
}
_KNOWN |= {  # DeepSeek's
    "[\u4e00-\u9fa5\u3040-\u309f\u30a0-\u30ff]+",
    r"""[!"#$%&'()*+,\-./:;<=>?@\[\\\]^_`{|}~][A-Za-z]+|"""
    "[^\r\n\\p{L}\\p{P}\\p{S}]?[\\p{L}\\p{M}]+| ?[\\p{P}\\p{S}]+[\r\n]*|"
    "\\s*[\r\n]+|\\s+(?!\\S)|\\s+",
}
_MOST_WRITTEN = 2_000_000  # characters at once, by replacements that more than double a text
_PATIENCE = 4  # times what our own patterns get: a process starts, and the library is slower

# The library needs hundreds of bytes for each character, so it gets a long text in portions.
PORTION = 50_000
_CONTEXT = 300
_MEMORY_PER_TOKEN, _MEMORY_PER_BYTE = 400, 80  # measured, for a text that it gets whole
_EDGE_OF_WHITESPACE = re.compile(r"(?<=\S)\s|(?<=\n)\S")


def steps_of(part: object) -> Iterator[dict[str, Any]]:
    """Return every JSON object in a part of the file, however its sequences are nested."""
    if isinstance(part, dict):
        yield part
        part = list(part.values())
    if isinstance(part, list):
        for each in part:
            yield from steps_of(each)


def has_unknown_pattern(part: object) -> bool:
    return any(str(step["Regex"]) not in _KNOWN for step in steps_of(part) if "Regex" in step)


@contextmanager
def as_input_error(part: str) -> Iterator[None]:
    """Turn the library's errors into an InputError.

    It raises a bare Exception, or for a panic a BaseException that cannot be named.
    """
    try:
        yield
    except BaseException as error:
        if type(error).__name__ not in ("Exception", "PanicException"):
            raise
        raise InputError(f"This file's {part} cannot be followed: {error!s:.200}.") from None


class Splitter:
    def __init__(self, parts: dict[str, object], reserve: Reserve = None) -> None:
        steps = list(steps_of([parts.get("normalizer"), parts.get("pre_tokenizer")]))
        self._growth = growth_of([step for step in steps if step.keys() & {"content", "prepend"}])
        self._parts = parts
        self._is_known = not has_unknown_pattern(steps)
        self._may_drop = any(step.get("behavior") == "Removed" for step in steps)
        # An unknown pattern may look any distance ahead, and FixedLength counts from the start.
        self._may_cut = self._is_known and all(step.get("type") != "FixedLength" for step in steps)
        self.reserve = reserve
        self._built: dict[tuple[library.Unit, bool], Tokenizer] = {}

    def tokenizer(self, unit: library.Unit = "word", special_tokens: bool = False) -> "Tokenizer":
        if (unit, special_tokens) not in self._built:
            with as_input_error("added tokens"):
                built = library.without_model(self._parts, unit, special_tokens)
            self._built[unit, special_tokens] = built
        return self._built[unit, special_tokens]

    def check_length(self, length: int) -> None:
        if self._growth > 2 and self._growth * length > _MOST_WRITTEN:
            raise InputError("This file's replacements could make so long a text fill the memory.")

    def normalize(self, text: str) -> str:
        self.check_length(len(text))
        alone = Splitter({"normalizer": self._parts.get("normalizer")}, self.reserve)
        if not alone._is_known:
            return "".join(alone.find(text)[1])
        normalizer = self.tokenizer().normalizer
        with as_input_error("normalizer"):
            return normalizer.normalize_str(text) if normalizer else text

    def find(
        self, text: str, unit: library.Unit = "word", special_tokens: bool = False
    ) -> library.Found:
        self.check_length(len(text))
        if self.reserve and not self._may_cut and len(text) > 4 * PORTION:
            # Its words are estimated from a sample: a short passage out of every twenty.
            sample = "".join(text[at : at + _CONTEXT] for at in range(0, len(text), 20 * _CONTEXT))
            tokens = len(self._run(sample, unit, special_tokens)[0]) * len(text) // len(sample)
            self.reserve(_MEMORY_PER_TOKEN * tokens + _MEMORY_PER_BYTE * len(text.encode()))
        found = self._run(text, unit, special_tokens)
        if self._may_drop and not self._is_known:
            starts, ends = zip((0, 0), *found[2], (len(text), len(text)), strict=True)
            skipped = "".join(text[end:start] for end, start in zip(ends, starts[1:], strict=False))
            if skipped.strip() and self._parts.get("normalizer"):
                # A character that normalizing folds into another also seems to be skipped.
                alone = Splitter(self._parts | {"normalizer": None}, self.reserve)
                alone.find(self.normalize(text), unit, special_tokens)
            elif skipped.strip():
                raise drops(skipped.strip())
        return found

    def _run(self, text: str, unit: library.Unit, special_tokens: bool) -> library.Found:
        if self._is_known:
            with as_input_error("normalizer or pre-tokenizer"):
                return library.find(self.tokenizer(unit, special_tokens), text)
        setup = json.dumps([self._parts, unit, special_tokens])
        return find_apart(setup, text, _PATIENCE * seconds_allowed(text))

    def words(self, text: str, special_tokens: bool) -> tuple[list[int], list[str]]:
        """Return the ids and texts that `find` gives, in portions.

        A word may go on into the next one.
        """
        ids: list[int] = []
        names: list[str] = []
        seen: dict[str, str] = {}  # one string for each distinct word saves most of the memory
        for start, end in pairwise([0, *self.cuts(text, special_tokens), len(text)]):
            # The text just before a portion is read again, so that the portion is no beginning.
            before = max(start - _CONTEXT, 0)
            new_ids, new_names, _ = self.find(text[before:end], "word", special_tokens)
            again = self.find(text[before:start], "word", special_tokens)[1] if start else []
            if again:
                names[-1] += new_names[len(again) - 1].removeprefix(again[-1])
            ids += new_ids[len(again) :]
            names += [seen.setdefault(name, name) for name in new_names[len(again) :]]
        return ids, names

    def cuts(self, text: str, special_tokens: bool) -> Iterator[int]:
        """Return places where the text that follows only adds to the words that came before."""

        def is_safe(cut: int) -> bool:
            (ids, names, _), (more_ids, more_names, _) = (
                self.find(text[max(cut - _CONTEXT, 0) : end], "word", special_tokens)
                for end in (cut, cut + _CONTEXT)
            )
            last = len(ids) - 1
            return (
                ids[last:] == [0]  # a word, and no added token
                and (more_ids[: last + 1], more_names[:last]) == (ids, names[:last])
                and more_names[last].startswith(names[last])
            )

        for goal in range(PORTION, len(text), PORTION) if self._may_cut else ():
            edges = _EDGE_OF_WHITESPACE.finditer(text, goal, goal + PORTION)
            yield from islice(filter(is_safe, (edge.start() for edge in islice(edges, 10))), 1)
