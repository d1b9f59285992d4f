"""A plain trainer and encoder, as a student might write them, and the edits that break them.

They share no code with the library. A mutant is their source with one passage replaced.
"""

import linecache

END = "<|endoftext|>"
GPT2 = r"""'(?:[sdmt]|ll|ve|re)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"""

SHARED = f'''
from collections import Counter
from itertools import pairwise
import regex

END = "{END}"
PATTERN = r"""{GPT2}"""

def split(text):
    return regex.findall(PATTERN, text)

def symbols(word):
    return tuple(bytes([byte]) for byte in word.encode())

def merge(word, pair):
    merged, at = [], 0
    while at < len(word):
        if word[at : at + 2] == pair:
            merged.append(pair[0] + pair[1])
            at += 2
        else:
            merged.append(word[at])
            at += 1
    return tuple(merged)
'''

TRAINER = f"""{SHARED}
def train(text, n_merges):
    parts = text.split(END)
    words = Counter(symbols(word) for part in parts for word in split(part))
    merges, ids = [], {{bytes([byte]): byte for byte in range(256)}}
    while len(merges) < n_merges:
        counts = Counter()
        for word, count in words.items():
            for pair in pairwise(word):
                counts[pair] += count
        best = max(counts, key=lambda pair: (counts[pair], pair))
        merges.append(best)
        ids[best[0] + best[1]] = len(ids)
        words = {{merge(word, best): count for word, count in words.items()}}
    return merges
"""

ENCODER = f"""{SHARED}
def encode_word(word):
    word = symbols(word)
    while fitting := [pair for pair in pairwise(word) if pair in ranks]:
        word = merge(word, min(fitting, key=ranks.get))
    return word

def encode(text):
    tokens = []
    for part in regex.split("(" + regex.escape(END) + ")", text):
        if part == END:
            tokens.append(END.encode())
        else:
            tokens += [token for word in split(part) for token in encode_word(word)]
    return [ids[token] for token in tokens]
"""

# Each mutant has a passage, what replaces it, and the cause that the checker has to name.
SPLIT = "regex.findall(PATTERN, text)"
SHARED_MUTANTS = {
    "no split": (SPLIT, "[text]", "split"),
    "split by lines first": (
        SPLIT,
        f"[w for text in text.splitlines(True) for w in {SPLIT}]",
        None,
    ),
    "stripped": (SPLIT, "regex.findall(PATTERN, text.strip())", None),
    "trailing space dropped": (SPLIT, "regex.findall(PATTERN, text.rstrip(' '))", None),
    "lowercased": (SPLIT, "regex.findall(PATTERN, text.lower())", None),
    "endings in any case": (SPLIT, "regex.findall('(?i)' + PATTERN, text)", None),
    "no ending 'd": ("[sdmt]", "[smt]", None),
    "no ending 've": ("|ve|", "|", None),
    "ASCII letters": (r" ?\p{L}+| ?\p{N}+| ?[^\s\p{L}", r" ?[A-Za-z]+| ?\p{N}+| ?[^\sA-Za-z", None),
    "three digits at most": (r"\p{N}+", r"\p{N}{1,3}", None),
    "no space before digits": (r" ?\p{N}+", r"\p{N}+", None),
    "one mark at a time": (r"\p{N}]+", r"\p{N}]", None),
    "spaces stay together": (r"\s+(?!\S)|", "", None),
    "merged from the right": (
        "def merge(word, pair):",
        "def merge(word, pair):\n"
        "    mirror = lambda tokens: tuple(token[::-1] for token in tokens[::-1])\n"
        "    return mirror(from_the_left(mirror(word), mirror(pair)))\n"
        "def from_the_left(word, pair):",
        None,
    ),
    "merged by str.replace": (
        "    merged, at = [], 0",
        "    spaced = ' '.join(token.hex() for token in word)\n"
        "    left, right = pair[0].hex(), pair[1].hex()\n"
        "    spaced = spaced.replace(f'{left} {right}', left + right)\n"
        "    return tuple(map(bytes.fromhex, spaced.split()))",
        None,
    ),
    "last symbol lost": ("while at < len(word):", "while at < len(word) - 1:", None),
}

PARTS, KEY = "text.split(END)", "(counts[pair], pair)"
TRAINER_MUTANTS = SHARED_MUTANTS | {
    "letters and digits together": (r" ?\p{L}+| ?\p{N}+", r" ?[\p{L}\p{N}]+", None),
    "any whitespace before a word": (r" ?\p{L}+", r"\s?\p{L}+", None),
    "str.split": (SPLIT, "text.split()", "split"),
    "special token left in": (PARTS, "[text]", "special_tokens"),
    "special token deleted": (PARTS, "[text.replace(END, '')]", "special_tokens"),
    "special token becomes a space": (PARTS, "[text.replace(END, ' ')]", "special_tokens"),
    "special token unescaped": (PARTS, "regex.split(END, text)", "special_tokens"),
    "special token as a class": (PARTS, "regex.split(f'[{END}]', text)", None),
    "only the first special token": (PARTS, "text.split(END, 1)", None),
    "last document lost": (PARTS, "text.split(END)[:-1] or [text]", None),
    "read in chunks": (
        PARTS,
        "[p[i : i + 4096] for p in text.split(END) for i in range(0, len(p), 4096)]",
        None,
    ),
    "characters": ("bytes([byte]) for byte in word.encode()", "c.encode() for c in word", "base"),
    "first pair in a tie": (KEY, "counts[pair]", "ties"),
    "ties by id": (KEY, "(counts[pair], ids[pair[0]], ids[pair[1]])", "tie_ids"),
    "ties by joined bytes": (KEY, "(counts[pair], pair[0] + pair[1])", "ties"),
    "ties by the left half": (KEY, "(counts[pair], pair[0])", "ties"),
    "ties by decoded text": (
        KEY,
        "(counts[pair], [t.decode(errors='replace') for t in pair])",
        "ties",
    ),
    "ties by negated bytes in a heap": (
        f"max(counts, key=lambda pair: {KEY})",
        "min(counts, key=lambda pair: (-counts[pair], [[-byte for byte in t] for t in pair]))",
        "ties",
    ),
    "each word once": ("counts[pair] += count", "counts[pair] += 1", "word_counts"),
    "each pair once in a word": ("in pairwise(word):", "in set(pairwise(word)):", None),
    "no overlaps": (
        "for pair in pairwise(word):\n                counts[pair] += count",
        "for pair in set(pairwise(word)):\n"
        "                counts[pair] += count * (len(word) - len(merge(word, pair)))",
        "overlaps",
    ),
    "one merge in a word": ("at += 2", "return (*merged, *word[at + 2 :])", None),
    "stops at a count of 1": (
        "merges.append(best)",
        "if counts[best] < 2: break\n        merges.append(best)",
        "min_count",
    ),
    "one merge too many": ("< n_merges", "<= n_merges", None),
    "one merge too few": ("< n_merges", "< n_merges - 1", None),
    "stops after 100 merges": ("< n_merges", "< min(n_merges, 100)", None),
    "long tokens left out": (
        "counts[pair] += count",
        "counts[pair] += count * (len(pair[0]) < 7)",
        None,
    ),
}

FITTING = "while fitting := [pair for pair in pairwise(word) if pair in ranks]"
ENCODER_MUTANTS = SHARED_MUTANTS | {
    "str.split": (SPLIT, "text.split()", None),
    "leftmost pair": ("min(fitting, key=ranks.get)", "fitting[0]", None),
    "latest merge": ("min(fitting,", "max(fitting,", None),
    "rank 0 is false": ("if pair in ranks", "if ranks.get(pair)", None),
    "two symbols stay apart": (FITTING, FITTING + " * (len(word) > 2)", None),
    "late merges ignored": ("if pair in ranks", "if ranks.get(pair, 9999) < 900", None),
    "longest token": (
        "    word = symbols(word)",
        "    rest, word = word.encode(), []\n"
        "    while rest:\n"
        "        word.append(next(rest[:n] for n in range(len(rest), 0, -1) if rest[:n] in ids))\n"
        "        rest = rest[len(word[-1]) :]\n"
        "    return word",
        "longest_match",
    ),
    "special token dropped": ("tokens.append(END.encode())", "pass", None),
    "only the first special token": ('")", text)', '")", text, maxsplit=1)', None),
    "special token unescaped": ("regex.escape(END)", "END", None),
    "blank parts skipped": (
        "        else:\n            tokens",
        "        elif part.strip():\n            tokens",
        None,
    ),
}


def load(source, passage="", replacement="", **names):
    """Run a source with one passage replaced, as the file student.py, and return its names."""
    assert not passage or source.count(passage) == 1
    source = source.replace(passage, replacement)
    linecache.cache["student.py"] = (len(source), None, source.splitlines(True), "student.py")
    exec(compile(source, "student.py", "exec"), names)
    return names
