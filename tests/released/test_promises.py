"""Files, links and answers that a release made. Each folder is named for its commit.

../browser/test_released_links.py opens the links of a `screens.json`.
"""

import inspect
import json
from collections import ChainMap
from hashlib import sha256
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

import bpe
from bpe_explorer.corpus import links
from tests.support import ROOT

FOLDER = Path(__file__).parent
RELEASES = FIRST, SECOND, THIRD = "5eb5f93", "3184ecb", "fe16540"
# For each call, the arguments that were dropped on purpose, and what the changelog says of each
BREAKS = json.loads((FOLDER / "breaks.json").read_bytes())


def recorded(name, *releases):
    cases = [
        pytest.param(release, key, then, id=f"{release}-{key[:40]}")
        for release in releases or RELEASES
        for key, then in json.loads((FOLDER / release / f"{name}.json").read_bytes()).items()
    ]
    return pytest.mark.parametrize(("release", "name", "then"), cases)


def export_digest(export):
    """A release recorded null for an export that it refused."""
    try:
        return sha256(export().encode()).hexdigest()
    except bpe.InputError:
        return None


@recorded("signatures")
def test_a_released_call_takes_the_same_arguments(release, name, then):
    assert name in bpe.__all__
    now = list(inspect.signature(getattr(bpe, name)).parameters.values())
    dropped = {argument for argument, _ in then} - {each.name for each in now}
    assert dropped <= BREAKS.get(name, {}).keys()
    positional = [each.name for each in now if each.kind is each.POSITIONAL_OR_KEYWORD]
    released = [argument for argument, kind in then if kind == "POSITIONAL_OR_KEYWORD"]
    for place, argument in enumerate(released):
        assert positional[place] == argument or argument in dropped
    added = [each for each in now[len(then) :] if each.kind is not each.VAR_KEYWORD]
    assert all(each.default is not each.empty for each in added)


def test_each_deliberate_break_is_real_and_in_the_changelog():
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    for name, arguments in BREAKS.items():
        for argument, passage in arguments.items():
            assert argument not in inspect.signature(getattr(bpe, name)).parameters
            assert passage in changelog


@recorded("answers", FIRST)
def test_training_and_a_saved_file_give_the_released_answers(release, name, then):
    settings = bpe.Settings(**then["settings"])
    saved = (FOLDER / release / "tokenizers" / f"{name}.json").read_text(encoding="utf-8")
    trained = bpe.train(text=then["corpus"], settings=settings)
    for tokenizer in (trained, bpe.load(saved)):
        assert tokenizer.settings == settings
        assert [[a, b, token, count] for a, b, token, count in tokenizer.merges] == then["merges"]
        assert (tokenizer.vocab_size, tokenizer.pattern) == (then["vocab_size"], then["pattern"])
        assert tokenizer.encode(text=then["text"]) == then["ids"]
        assert tokenizer.decode(ids=then["ids"]) == then["decoded"]
        assert [tokenizer.token_bytes(id=each).hex() for each in then["ids"]] == then["token_bytes"]
        assert export_digest(tokenizer.to_tiktoken) == then["tiktoken_sha256"]
    # The character row depends on Python's version of Unicode.
    table = bpe.compare(then["corpus"], settings, then["text"]).drop(index=0)
    assert json.loads(table.to_json(orient="records")) == then["compare"]


@recorded("answers", SECOND, THIRD)
def test_every_algorithm_and_saved_version_2_give_the_released_answers(release, name, then):
    settings = then["settings"] and bpe.Settings(**then["settings"])
    trained = getattr(bpe, then["trainer"])(then["corpus"], settings, **then["keywords"])
    if "extended" in then:
        trained = bpe.extend(trained, **then["extended"])
    for tokenizer in (trained, bpe.load(FOLDER / release / "tokenizers" / f"{name}.json")):
        assert list(map(list, tokenizer.merges)) == then["merges"]
        assert list(getattr(tokenizer, "log_probs", [])) == pytest.approx(then["log_probs"])
        assert (tokenizer.vocab_size, tokenizer.pattern) == (then["vocab_size"], then["pattern"])
        assert tokenizer.encode(then["text"]) == then["plain_ids"]
        assert tokenizer.encode(then["text"], special_tokens=True) == then["ids"]
        assert tokenizer.tokens(then["text"], special_tokens=True) == then["tokens"]
        assert tokenizer.decode(then["ids"]) == then["decoded"]
        assert export_digest(tokenizer.to_huggingface) == then["huggingface_sha256"]
        assert export_digest(tokenizer.to_tiktoken) == then["tiktoken_sha256"]


@recorded("links", FIRST, SECOND)
def test_a_released_link_opens_whole(release, name, then):
    opened, then = links.from_parameters(dict(parse_qsl(name, keep_blank_values=True))), dict(then)
    assert opened.settings == bpe.Settings(**then.pop("settings"))
    # Python's manual changes with Python's version, so it alone has no digest.
    digest = None if "python-manual" in name else sha256(opened.corpus.text.encode()).hexdigest()
    assert then.pop("corpus_sha256") == digest
    views = links.read_views(dict(parse_qsl(name, keep_blank_values=True)), "merges").values()
    fields = ChainMap(vars(opened), *map(vars, views))
    now = json.loads(json.dumps({field: fields[field] for field in then}))
    for method in filter(None, (now.get("method"), now.get("pin") and now["pin"][1])):
        assert method.pop() == ""  # `start` came later, and a released link has none
    assert now == then
