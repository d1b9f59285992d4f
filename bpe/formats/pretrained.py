"""Published tokenizers by name, and a list of well-known ones."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bpe.formats import hub
from bpe.formats.byte_level import GPT2_BYTE_ORDER, to_visible
from bpe.formats.huggingface.reader import read_tokenizer_json
from bpe.formats.huggingface.tokenizer import PublishedTokenizer
from bpe.merging.tokenizer import BPETokenizer
from bpe.model import Merge
from bpe.settings import Settings
from bpe.text.alphabet import Alphabet


class Listed(NamedTuple):
    """The revision is pinned, so that a lesson's numbers stay as they are."""

    repository: str
    revision: str
    algorithm: str


LISTED = {
    "GPT-2": Listed("openai-community/gpt2", "607a30d783dfa663caf39e06633721c8d4cfcd7e", "BPE"),
    "RoBERTa": Listed("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b", "BPE"),
    "Pythia": Listed("EleutherAI/pythia-70m", "a39f36b100fe8a5377810d56c3f4789b9c53ac42", "BPE"),
    "SmolLM2": Listed(
        "HuggingFaceTB/SmolLM2-135M-Instruct", "12fd25f77366fa6b3b4b768ec3050bf629380bac", "BPE"
    ),
    "BERT": Listed(
        "google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594", "WordPiece"
    ),
    "mBERT": Listed(
        "google-bert/bert-base-multilingual-cased",
        "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
        "WordPiece",
    ),
    "T5": Listed("google-t5/t5-small", "df1b051c49625cf57a3d0d8d3863ed4d13564fe4", "Unigram"),
    "XLM-R": Listed(
        "FacebookAI/xlm-roberta-base", "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089", "Unigram"
    ),
}


def locate(name: str) -> tuple[str, str]:
    """Return a name's repository and revision.

    A listed one is also known without its owner, as `gpt2`, and by its label, as `GPT-2`.
    """
    hub.check_name(name)
    for label, (repository, revision, _) in LISTED.items():
        if name.lower() in map(str.lower, (label, repository, repository.partition("/")[2])):
            return repository, revision
    return name, "main"


def from_hub(name: str, *, token: str | None = None) -> PublishedTokenizer:
    """Open a tokenizer by its name on the Hugging Face hub. A gated one needs a `token`."""
    repository = hub.Repository(*locate(name), token)
    path = repository.download("tokenizer.json")
    return replace(read_tokenizer_json(path.read_bytes()), repository=repository.at(path))


@cache
def gpt2() -> BPETokenizer:
    """Open GPT-2's merges as a tokenizer of ours, with GPT-2's ids and no special token."""
    published = hub.Repository(*locate("GPT-2")).download("merges.txt")
    _header, *lines = published.read_text(encoding="utf-8").splitlines()
    alphabet = Alphabet(GPT2_BYTE_ORDER)
    ids = {to_visible(spelling): token for token, spelling in enumerate(alphabet.spellings)}
    merges = []
    for token, line in enumerate(lines, start=len(alphabet)):
        left, right = line.split(" ")
        merges.append(Merge(ids[left], ids[right], token, count=None))
        ids[left + right] = token
    return BPETokenizer(Settings(split="gpt2", max_merges=len(merges)), alphabet, merges)
