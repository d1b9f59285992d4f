import bpe
from bpe.app.stepper.notation import Lexicon
from bpe.app.vocabulary import table as vocabulary
from tests.support import TURTLE

TURTLE_BPE = bpe.train(TURTLE)


def test_the_table_tells_swallowed_tokens_apart():
    table = vocabulary.vocabulary_table(TURTLE_BPE, Lexicon(TURTLE_BPE), TURTLE)
    assert table[256:][["token", "parents", "count", "uses", "status"]].to_numpy().tolist() == [
        ["lo", "l + o", 4, 0, "swallowed"],
        ["low", "lo + w", 4, 1, "in use"],
        ["lowe", "low + e", 3, 1, "in use"],
        ["␣lowe", "␣ + lowe", 2, 2, "in use"],
    ]
    assert table["status"][ord("z")] == "not in the text"
    found = {
        query: list(vocabulary.search(table, query)["id"])
        for query in ("LOW", " l", "256", "6c 6f", "(")
    }
    assert found == {"LOW": [257, 258, 259], " l": [259], "256": [256], "6c 6f": [256], "(": [40]}
