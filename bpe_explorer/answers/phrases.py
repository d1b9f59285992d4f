"""The words that may stand around a merge. A sentence with any other word is not guessed at."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


STEP_WORDS = _words("merge step rule round iteration iter pass no")
CHOICE_WORDS = STEP_WORDS | _words(
    "merges merged merging combine combined join joined best most top winner choose chose chosen "
    "pick picked select selected highest first second third fourth fifth last then next finally"
)
COUNT_WORDS = _words(
    "count counts freq frequency occurs occurring occurred appears appearing appeared seen cnt"
)
UNIT_WORDS = _words("times time occurrences occurrence x ×")
ID_WORDS = _words("id rank index idx")
RESULT_WORDS = _words(
    "into as get gives give giving form forms forming yields yielding makes make making becomes "
    "creates create creating produces produce producing token symbol result add"
)
FILLERS = (
    CHOICE_WORDS
    | COUNT_WORDS
    | UNIT_WORDS - {"x"}
    | ID_WORDS
    | RESULT_WORDS
    | _words(
        "a an the i we my our it its them they this that these which is are was were be has have "
        "had to of and with so now will can pair pairs bigram frequent common adjacent new single "
        "learned learnt rules order list final answer answers bpe total tokens here at by for "
        "followed often together"
    )
)
SHORT_WORDS = _words("am do go he hi if me ok on or up us")
# These open a remark, which lasts to the end of its line or bracket.
REMARK_WORDS = _words("in from because since vocab vocab_size vocabulary # // % — – - ← <-")
TIE_WORDS = _words("tie ties tied beats beating vs versus")
TITLE_WORDS = _words(
    "exercise problem question homework assignment task part chapter section table figure example "
    "solution week lab hw quiz sheet worksheet lecture page ex name date student course"
)
# These head the working that is shown between merges.
WORKING_WORDS = _words(
    "corpus vocab vocabulary words splits alphabet counts frequencies stats candidates encode "
    "encoded encoding tokenize tokenized tokenization segmentation text sequence updated"
)
PAIR_WORDS = _words("pair pairs bigram bigrams candidates stats")
