"""Share links: what a visitor sees, as query parameters. docs/links.md describes them."""

import base64
import re
import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, Literal, get_args, get_origin, get_type_hints
from urllib.parse import parse_qsl, urlencode

from bpe.errors import InputError
from bpe.settings import Settings, with_changes
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import DEFAULT, EXAMPLES, usual_settings
from bpe_explorer.corpus.method import (
    MODELS,
    SUPERBPE,
    Method,
    Pin,
    read_own_merges,
    write_own_merges,
)
from bpe_explorer.corpus.page_views import VIEWS, PageView
from bpe_explorer.corpus.scene import MINE, Scene
from bpe_explorer.corpus.training import check_training
from bpe_explorer.server import limits
from bpe_explorer.server.cache import digest, remember

VERSION = "1"
LONGEST_QUERY = 1900  # leaves room for the host's address in 2,000 characters
LEFT_OUT = "too-long"  # stands in the address bar for a corpus or ids that do not fit
FROM_SCRATCH = "scratch"  # a start that an example has, and the visitor left
UNKNOWN_KEY = "unknown"  # of a corpus that did not fit, in a link that does not name it

LONGEST_VALUE = 600  # characters, of any parameter but the texts and the pin
# "mine", "uploaded" or a name on the hub
TOKENIZER = r"[A-Za-z0-9][\w.-]{0,95}(/[A-Za-z0-9][\w.-]{0,95})?"

SHARED = ("tokenizer", "compared", "projector")  # the scene's plain parameters

Parameters = dict[str, str]

_kinds_of_fields: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def to_parameters(scene: Scene, view: PageView | None = None) -> Parameters:
    """Write what differs from the example. The corpus goes last, where any cut damages it."""
    example = scene.corpus.example
    parameters = {"example": example} if example else {"v": VERSION}
    # Under another algorithm, the visitor's own merges wait for BPE to come back.
    parameters |= _write_training(scene.settings, scene.method, example)
    # Pages show BPE beside the other algorithms, so the link has to tell its settings too.
    usual = usual_settings(example, "bpe")
    parameters |= _write_fields(scene.settings_under("bpe"), usual, vars(usual))
    parameters |= _write_fields(scene, Scene, SHARED) | (write_view(view) if view else {})
    corpus = {} if example else {"corpus": _pack(scene.corpus)}
    if scene.missing_corpus or (corpus and not _fits(parameters | corpus)):
        key = scene.missing_corpus or storage_key(scene.corpus.key)
        corpus = {"stored": key, "corpus": LEFT_OUT}
    text = {} if scene.text is None else {"text": scene.text}
    if scene.missing_text or (text and not _fits(parameters | text | corpus)):
        text = {"stored_text": scene.missing_text or storage_key(digest(text["text"]))}
    return parameters | text | corpus


def write_view(view: PageView) -> Parameters:
    return _write_fields(view, type(view), _kinds_of_fields(type(view)))


def _write_fields(owner: object, usual: object, names: Iterable[str]) -> Parameters:
    values = {name: getattr(owner, name) for name in names}
    return {name: _written(it) for name, it in values.items() if it != getattr(usual, name)}


def _write_training(settings: Settings, method: Method, example: str | None) -> Parameters:
    usual_method = _usual_method(example)
    parameters = _write_fields(method, usual_method, ("algorithm", "estimate"))
    if method.start != usual_method.start:
        parameters["start"] = method.start or FROM_SCRATCH
    if method.own_merges:
        parameters["own"] = write_own_merges(method.own_merges)
    usual = usual_settings(example, method.algorithm)
    return parameters | _write_fields(settings, usual, vars(usual))


def _read_training(parameters: Mapping[str, str], example: str | None) -> Pin:
    usual = _usual_method(example)
    start = parameters.get("start", usual.start) or FROM_SCRATCH
    if start not in (FROM_SCRATCH, SUPERBPE, *MODELS):
        raise InputError(
            f"start must be {FROM_SCRATCH}, {SUPERBPE} or a listed model with byte-level BPE: "
            f"{', '.join(MODELS)}."
        )
    method = usual._replace(
        **_read_fields(Method, ("algorithm", "estimate"), parameters),
        own_merges=read_own_merges(parameters.get("own", "")),
        start="" if start == FROM_SCRATCH else start,
    )
    changes = _read_fields(Settings, _kinds_of_fields(Settings), parameters)
    return Pin(with_changes(usual_settings(example, method.algorithm), **changes), method)


def _usual_method(example: str | None) -> Method:
    return (EXAMPLES[example].method if example else None) or Method()


def _written(setting: object) -> str:
    if isinstance(setting, Pin):
        algorithm = {"algorithm": setting.method.algorithm}
        return urlencode(algorithm | _write_training(*setting, example=None))
    if isinstance(setting, tuple):
        return " ".join(setting)
    return str(setting).lower() if isinstance(setting, bool) else str(setting)


def storage_key(text_digest: str) -> str:
    """Return what the browser stores a long text under."""
    return text_digest[:12]


def _fits(parameters: Parameters) -> bool:
    if sum(map(len, parameters.values())) > LONGEST_QUERY:
        return False
    return len(urlencode(parameters)) <= LONGEST_QUERY


def from_parameters(parameters: Mapping[str, str]) -> Scene:
    """Return the scene that a link stands for. Parameters that are not ours are ignored."""
    if parameters.get("v", VERSION) != VERSION:
        raise InputError("its format version is not one that this release reads.")
    if "corpus" in parameters:
        if "v" not in parameters:
            raise InputError("its format version is missing.")
        packed = parameters["corpus"]
        corpus = Corpus("" if packed == LEFT_OUT else _unpack(packed), "Text from a link")
    elif "v" in parameters and "example" not in parameters:
        raise InputError("it is cut off before its corpus.")
    elif (example := parameters.get("example", DEFAULT)) in EXAMPLES:
        corpus = Corpus.from_example(example)
    else:
        raise InputError(f"there is no example called {example!r:.40}.")
    settings, method = _read_training(parameters, corpus.example)
    check_training(corpus, settings, method)
    limits.check_trial_text(parameters.get("text", ""))
    rest = _read_fields(Scene, SHARED, parameters)
    if not re.fullmatch(TOKENIZER, rest.get("tokenizer", MINE), re.ASCII):
        raise InputError("tokenizer must be a name on the Hugging Face hub, such as gpt2.")
    if parameters.get("corpus") == LEFT_OUT:
        rest["missing_corpus"] = storage_key(parameters.get("stored") or UNKNOWN_KEY)
    rest["missing_text"] = storage_key(parameters.get("stored_text", ""))
    stated = frozenset(parameters.keys() & vars(settings))
    return Scene(corpus, settings, method, stated, text=parameters.get("text"), **rest)


def read_views(parameters: Mapping[str, str], page: str) -> dict[str, PageView]:
    """Return each page's view. A name that the link's own page has is that page's alone."""
    own = dict(parameters)
    # A stored link may say whose merges it counts. Compare's are always the corpus's.
    is_mine = page == "compare" or own.get("tokenizer", MINE) == MINE
    if own.get("merges_of") and (own["merges_of"] == MINE) != is_mine:
        own.pop("first_merges", None)
    others = {name: own[name] for name in own.keys() - _kinds_of_fields(VIEWS[page])}
    return {
        name: kind(**_read_fields(kind, _kinds_of_fields(kind), own if name == page else others))
        for name, kind in VIEWS.items()
    }


def _read_fields(owner: type, names: Iterable[str], link: Mapping[str, str]) -> dict[str, Any]:
    kinds = _kinds_of_fields(owner)
    return {name: _read_value(kinds[name], name, link[name]) for name in names if name in link}


def _read_value(kind: object, name: str, value: str) -> Any:
    if kind == Pin | None:
        pinned = dict(parse_qsl(value, keep_blank_values=True))
        return _read_training(pinned, None) if value else None
    if get_origin(kind) is Literal and value not in get_args(kind):
        raise InputError(f"{name} must be one of {', '.join(get_args(kind))}.")
    if get_origin(kind) is tuple:
        return tuple(value.split())
    if kind is bool:
        if value.lower() not in ("true", "1", "false", "0"):
            raise InputError(f"{name} must be true or false, not {value!r:.40}.")
        return value.lower() in ("true", "1")
    if kind in (int, int | None):
        if not re.fullmatch("[0-9]{1,9}", value):
            raise InputError(f"{name} must be a whole number, not {value!r:.40}.")
        return int(value)
    return value[:LONGEST_VALUE]


@remember
def _pack(corpus: Corpus) -> str:
    """Compress a corpus for a link.

    Stop, with something too long, once it is clear that the text will not fit.
    """
    text, compressor, packed = corpus.text, zlib.compressobj(9), b""
    for start in range(0, len(text), 2**15):
        packed += compressor.compress(text[start : start + 2**15].encode())
        if len(packed) + len(compressor.copy().flush()) > LONGEST_QUERY:
            break
    return base64.urlsafe_b64encode(packed + compressor.flush()).decode().rstrip("=")


def _unpack(packed: str) -> str:
    inflater = zlib.decompressobj()
    try:
        compressed = base64.b64decode(packed + "=" * (-len(packed) % 4), "-_", validate=True)
        data = inflater.decompress(compressed, limits.CORPUS_BYTES + 1)
        if len(data) <= limits.CORPUS_BYTES and inflater.eof and not inflater.unused_data:
            return data.decode()
    except (ValueError, zlib.error):
        data = b""
    if len(data) > limits.CORPUS_BYTES:
        raise InputError(f"its corpus is past the limit of {limits.CORPUS_BYTES // limits.MB} MB.")
    raise InputError("its corpus is cut off or was edited. Ask for the whole link.")
