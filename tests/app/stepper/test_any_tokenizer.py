import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe.merging.model import BPE
from bpe.model import Merge
from bpe.notation import Notation
from bpe.text.alphabet import Alphabet
from bpe.trained_tokenizer import TrainedTokenizer
from bpe_explorer.recording.merging import record_encoding
from bpe_explorer.stepper.blocks import block
from bpe_explorer.stepper.excerpts import excerpt
from tests import naive
from tests.app.stepper.reading import tokens_on_layout
from tests.support import MULTILINGUAL, ROOT, TURTLE

SPELLINGS = ["a", "b", "aa", "ab", "ba", "aab", "aba", "aaa", "abab"]
# Every way to make each token, as in a model that was converted from SentencePiece.
RULES = [
    Merge(SPELLINGS.index(word[:at]), SPELLINGS.index(word[at:]), token, None)
    for token, word in enumerate(SPELLINGS)
    for at in range(1, len(word))
    if {word[:at], word[at:]} <= set(SPELLINGS)
]


@pytest.mark.slow
@given(st.permutations(RULES), st.text("ab ", max_size=60))
def test_rules_in_any_order_and_several_for_one_token(rules, text):
    model = BPE([each.encode() for each in SPELLINGS], Alphabet("ab"), rules)
    tokenizer = TrainedTokenizer(model, bpe.Settings("chars", "words"))
    run = record_encoding(text, tokenizer, Notation(tokenizer))
    layout = excerpt(run, "text").layout
    assert tokens_on_layout(layout, run.total) == tokenizer.encode(text)
    for done, step in enumerate(run.steps):
        counts = naive.count_pairs(run.history.tokens(word, done) for word in run.opening)
        fitting = [(*rule[:2], counts[rule[:2]]) for rule in rules if counts[rule[:2]]]
        assert step.leaders == fitting[:8]
        for left, right, count in step.leaders:
            assert run.evidence((left, right), done).count == count


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["roberta-base", "HuggingFaceTB/SmolLM2-135M-Instruct", "EleutherAI/pythia-70m"]
)
def test_a_published_tokenizer_is_stepped_to_its_own_ids(models, name):
    tokenizer, text = bpe.from_hub(name), f"{MULTILINGUAL}<s><|endoftext|>      end"
    run = record_encoding(text, tokenizer, Notation(tokenizer), special_tokens=True)
    ids = tokenizer.encode(text, special_tokens=True)
    assert tokens_on_layout(excerpt(run, "text").layout, run.total) == ids
    assert len(block(run, range(run.total + 1)).frames) == run.total + 1
    assert "special" in {kind for token in ids for _, kind in run.notation.look(token)}


def test_a_prefix_is_set_apart_from_its_text():
    tokenizer = bpe.train_wordpiece("hug hugs", bpe.Settings("chars", "words", max_merges=0))
    notation, ids = Notation(tokenizer), tokenizer.encode("hu")
    assert list(map(notation.look, ids)) == [[("h", "")], [("##", "prefix"), ("u", "")]]
    assert notation.text_of(ids) == b"hu"


@pytest.mark.slow
def test_a_notebook_needs_no_streamlit():
    program = f"""import sys, bpe
html = bpe.train({TURTLE!r}).show("slow")._repr_html_()
assert html.startswith("<iframe") and "streamlit" not in sys.modules
for tokenizer in bpe.train_wordpiece("low lower"), bpe.train_unigram("low lower", vocab_size=9):
    assert tokenizer.show("low row")._repr_html_().count(":&quot;ladder&quot;") == 2
assert "streamlit" not in sys.modules"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)
