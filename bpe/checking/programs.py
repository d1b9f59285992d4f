"""Checking a trainer or an encoder, by running it on texts that expose known mistakes."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any, SupportsIndex

from bpe.checking.conventions import Convention, alternatives
from bpe.checking.faults import WRONG, Faults, crash, quoted, smallest_faults, together
from bpe.checking.following import Followed, Step, follow
from bpe.checking.judging import Judge
from bpe.checking.merges import Report, failure, steps_of
from bpe.checking.texts import encoder_texts, trainer_texts
from bpe.checking.wrong_encoders import wrong_encoders
from bpe.errors import InputError
from bpe.settings import PRESETS, Settings, settings_like
from bpe.tokenizer import Tokenizer
from bpe.training import train as reference_train

MOST_MERGES = 400
MOST_SPECIAL_TOKENS = 4
_EVERYWHERE = "On every test text where it returns, it gives what you get"
_NO_PROOF = "Another text may still show a mistake."


def check_trainer(
    train: Callable[[str, int], Iterable[Any]], like: str | Settings = "cs336"
) -> Report:
    """Run `train(text, n_merges)` on test texts, and report the smallest on which it is wrong."""
    _require_function(train, "train(text, n_merges)")
    settings = replace(settings_like(like), max_merges=MOST_MERGES)

    @cache
    def outcomes(text: str) -> dict[int, list[Step] | Exception]:
        """Ask for all the merges that a text has, and then for half as many until that works.

        A trainer that loses pairs may crash when it runs out, but its first merges say more.
        """
        results: dict[int, list[Step] | Exception] = {}
        size, returned = len(reference_train(text, settings).merges), 0
        while size and returned < 2:
            try:
                results[size] = Judge(text, settings).numbered(steps_of(train(text, size)))
                returned += 1
            except Exception as error:  # whatever their code raises is a finding
                results[size] = error
            size //= 2
        return results

    def difference(text: str, convention: Convention, seen: str) -> tuple[int, Followed] | None:
        """Return the first call on `text` that does not give what a convention makes of `seen`."""
        for size, steps in reversed(outcomes(text).items()):
            if not isinstance(steps, Exception):
                followed = follow(steps[:size], seen, convention)
                stops_early = len(steps) < size and followed.expected
                if stops_early or len(steps) > size or not followed.is_whole:
                    return size, followed
        return None

    def faults_on(text: str, causes: Sequence[Convention] = ()) -> Faults:
        faults: dict[str, Report] = {}
        for size, error in outcomes(text).items():
            if isinstance(error, Exception):
                faults |= crash(f"train({quoted(text)}, {size})", error, text)
        if found := difference(text, Convention(settings), text):
            size, followed = found
            report = failure(followed, text, causes, _EVERYWHERE)
            if followed.agreed == size:
                report = replace(report, message="It returns more merges than it was asked for.")
            call = f"The smallest failing call is train({quoted(text)}, {size})."
            faults[WRONG] = replace(report, message=f"{call}\n{report}")
        return faults

    # Programs differ on a text that holds the marker itself.
    marker, special_tokens = settings.end_of_word, settings.special_tokens[:MOST_SPECIAL_TOKENS]
    texts = [text.replace(marker, "") for text in trainer_texts(special_tokens)]
    if not (faults := smallest_faults(texts, faults_on)):
        sizes = [max(outcomes(text)) for text in texts if outcomes(text)]
        if not sizes:
            raise InputError("No test text has a merge under these settings. Lower min_count.")
        tried = "ties, overlaps, word boundaries" + ", special tokens" * bool(special_tokens)
        message = f"No mistake was found on {len(sizes)} texts, with up to {max(sizes)} merges."
        return Report(True, f"{message}\nThey try {tried} and several scripts.\n{_NO_PROOF}")
    if WRONG in faults:
        smallest = faults[WRONG].text or ""
        causes = [
            convention
            for convention, prepare in _training_mistakes(settings)
            if not any(difference(text, convention, prepare(text)) for text in (smallest, *texts))
        ]
        faults[WRONG] = faults_on(smallest, causes)[WRONG]
    return together(faults)


def _training_mistakes(settings: Settings) -> Iterator[tuple[Convention, Callable[[str], str]]]:
    """Yield each known way to train wrongly, with what it first does to the text."""
    for convention in alternatives(settings):
        yield convention, str
    stops = "training stops when no pair occurs twice"
    yield Convention(replace(settings, min_count=2), "min_count", stops), str
    if tokens := settings.special_tokens:
        mistake = partial(Convention, settings, "special_tokens")
        exact = re.compile("|".join(map(re.escape, tokens)))
        yield mistake("a special token is deleted, and its two sides join"), partial(exact.sub, "")
        yield mistake("a special token is replaced by a space"), partial(exact.sub, " ")
        # Unescaped, each | in a special token means "or".
        parts = re.compile("|".join(map(re.escape, filter(None, "|".join(tokens).split("|")))))
        unescaped = mistake("a special token is used as a regular expression, without re.escape")
        yield unescaped, partial(parts.sub, lambda _: tokens[0])
    for name in ("cs336", "minbpe-basic", "minbpe-regex"):
        description = f"it follows all the conventions of {name}"
        yield Convention(PRESETS[name], "conventions", description), str


def check_encoder(
    encode: Callable[[str], Iterable[int]],
    tokenizer: Tokenizer,
    vocab: Mapping[int, bytes] | None = None,
) -> Report:
    """Run `encode(text)` on test texts, and report the smallest on which it is wrong.

    `vocab` gives the bytes of each of the encoder's ids. Tokens are then compared by their bytes.
    """
    _require_function(encode, "encode(text)")
    if not isinstance(tokenizer, Tokenizer):
        raise InputError("Give the tokenizer to compare with, such as bpe.train(text).")
    if vocab is not None and not (
        isinstance(vocab, Mapping) and all(isinstance(each, bytes) for each in vocab.values())
    ):
        raise InputError("vocab must map each of your ids to its bytes, as in {256: b'th'}.")

    @cache
    def outcome(text: str) -> list[int | bytes] | Exception:
        try:
            ids = _ids(encode(text))
        except Exception as error:
            return error
        return [token if vocab is None else vocab.get(token, token) for token in ids]

    def written(ids: list[int]) -> list[int | bytes]:
        return [token if vocab is None else tokenizer.token_bytes(token) for token in ids]

    # A right encoder may make one token of a special token, take it for plain text, or refuse it.
    names = [tokenizer.added_tokens[token] for token in sorted(tokenizer.special_ids)]
    accepted = [name for name in names[:MOST_SPECIAL_TOKENS] if isinstance(outcome(name), list)]
    whole = [name for name in accepted if outcome(name) != written(tokenizer.encode(name))]
    left_out = set(tokenizer.added_tokens.values()) - set(whole or accepted)
    right = cache(partial(tokenizer.encode, special_tokens=bool(whole)))

    def is_fair(text: str) -> bool:
        """Tell whether all right encoders agree on a text. They do not on an unknown character."""
        return tokenizer.unknown_id not in right(text) and not any(n in text for n in left_out)

    def faults_on(text: str) -> Faults:
        if not is_fair(text) or (result := outcome(text)) == written(right(text)):
            return {}
        if isinstance(result, Exception):
            return crash(f"encode({quoted(text)})", result, text)
        message = (
            f"The smallest failing call is encode({quoted(text)}).\n"
            f"It gives {result}.\nIt should give {written(right(text))}"
        )
        if vocab is None and text:
            message += f", which is {' | '.join(tokenizer.tokens(text, bool(whole)))}"
        return {WRONG: Report(False, f"{message}.", text=text)}

    texts = list(filter(is_fair, dict.fromkeys(encoder_texts(tokenizer, accepted))))
    if not (faults := smallest_faults(texts, faults_on)):
        message = f"No mistake was found on {len(texts):,} texts of tokens and word boundaries."
        if names:
            how = "kept whole" if whole else "taken for plain text" if accepted else "refused"
            message += f"\nSpecial tokens are {how}."
        return Report(True, f"{message}\n{_NO_PROOF}")
    if WRONG in faults:
        report = faults[WRONG]
        outcomes = ((text, outcome(text)) for text in (report.text or "", *texts))
        results = {text: result for text, result in outcomes if isinstance(result, list)}
        for cause, description, mistaken in wrong_encoders(tokenizer, bool(whole)):
            if all(result == written(mistaken(text)) for text, result in results.items()):
                message = f"{report}\n{_EVERYWHERE} if {description}."
                return together(faults | {WRONG: replace(report, message=message, cause=cause)})
        if vocab is None and all(len(results[text]) == len(right(text)) for text in results):
            advice = "If you number the tokens in another way, pass your own ids as vocab=."
            faults[WRONG] = replace(report, message=f"{report}\n{advice}")
    return together(faults)


def _ids(result: Any) -> list[int]:
    ids: list[Any] = list(result) if isinstance(result, Iterable) else [None]
    if not all(isinstance(token, SupportsIndex) for token in ids):
        raise InputError(f"It has to return a list of ids, and not {result!r:.60}.")
    return list(map(int, ids))


def _require_function(function: object, call: str) -> None:
    if not callable(function):
        raise InputError(f"Give your function itself, which will be called as {call}.")
