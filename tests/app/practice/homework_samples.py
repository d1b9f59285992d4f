"""Homework on `hug 10, pug 5, pun 12, bun 4, hugs 5`, whose merges are u g, u n and h ug."""

import regex

RIGHT = [
    # By hand
    "u g\nu n\nh ug",
    "\ufeffu+g\r\nu + n\r\n\r\nh+ug\r\n",
    "u g, u n, h ug",
    "u g (20), u n (16), h ug (15)",
    "u+g,u+n,h+ug",
    "u,g; u,n; h,ug",
    "u,g,20\nu,n,16\nh,ug,15",
    "(u,g) (u,n) (h,ug)",
    "[(u, g), (u, n), (h, ug)]",
    "1. u + g; 2. u + n; 3. h + ug",
    "1) u g 2) u n 3) h ug",
    "1.u g\n2.u n\n3.h ug",
    "u g -> ug\nu n → un\nh + ug = hug",
    "u g => ug (20)\nu n => un [16]\nh ug => hug, 15",
    "ug = u + g\nun <- u + n\nhug: h + ug",
    "u g x20\nu n ×16\nh ug 15x",
    "u g x 20\nu n - 16\nh ug: 15 times",
    "Merge 1: u + g (20)\nStep 2: u,n: 16\n- h ug -> hug (count 15)",
    "Merges:\n(1) `u` and `g`\nRound 2 - un = u + n\nIteration 3: h ug (15 occurrences)",
    "1st merge: u g\n2nd merge: u n\n3rd merge: h ug",
    "Jane Doe\nHomework 2\nExercise 1 (b)\n\nu g\nu n\nh ug",
    "BPE merges\n==========\nu g\nu n\nh ug",
    "Corpus: hug 10, pug 5, pun 12, bun 4, hugs 5\nu g\nu n\nh ug\nVocabulary: b, g, h, ug, hug",
    "u + g → ug (10 + 5 + 5 = 20)\nu + n → un (12 + 4 = 16)\nh + ug → hug (hug 10 + hugs 5 = 15)",
    "u + g → ug (hug, pug, hugs)\nu + n → un (pun, bun)\nh + ug → hug (hug, hugs)",
    "u g  # 20 times\nu n  # in two words\nh ug // done",
    "(‘u’, ‘g’)\n(“u”, “n”)\n(‘h’, ‘ug’)",
    '"u" + "g" = "ug"\n"u" + "n" = "un"\n"h" + "ug" = "hug"',
    "1. ug\n2. un\n3. hug",
    "2. u n\n1. u g\n3. h ug",
    # Programs
    "{('u', 'g'): 'ug', ('u', 'n'): 'un', ('h', 'ug'): 'hug'}",
    "{('u', 'g'): 0, ('u', 'n'): 1, ('h', 'ug'): 2}",
    "{('h', 'ug'): 2, ('u', 'g'): 0, ('u', 'n'): 1}",
    "{('u', 'g'): 20, ('u', 'n'): 16, ('h', 'ug'): 15}",
    "{256: ('u', 'g'), 257: ('u', 'n'), 258: ('h', 'ug')}",
    "Out[7]: \n{('u', 'g'): 'ug',\n ('u', 'n'): 'un',\n ('h', 'ug'): 'hug'}",
    ">>> tok.merges\n[(b'u', b'g'), (b'u', b'n'), (b'h', b'ug')]",
    "merges = [\n  ('u', 'g'),  # 20\n  ('u', 'n'),\n  ('h', 'ug'),\n]",
    "Learned merges: [('u', 'g'), ('u', 'n'), ('h', 'ug')]",
    "OrderedDict([(('u', 'g'), 20), (('u', 'n'), 16), (('h', 'ug'), 15)])",
    "[('u', 'g', 'ug'), ('u', 'n', 'un'), ('h', 'ug', 'hug')]",
    "('u', 'g'), ('u', 'n'), ('h', 'ug')",
    "('u', 'g') 20\n('u', 'n') 16\n('h', 'ug') 15",
    "0 ('u', 'g')\n1 ('u', 'n')\n2 ('h', 'ug')",
    "merges = ['u g', 'u n', 'h ug']",
    '"merges": [\n "u g",\n "u n",\n "h ug"\n]',
    '[\n [\n  "u",\n  "g"\n ],\n [\n  "u",\n  "n"\n ],\n [\n  "h",\n  "ug"\n ]\n]',
    '[{"pair": ["u", "g"], "count": 20}, {"pair": ["u", "n"]}, {"left": "h", "right": "ug"}]',
    "#version: 0.2 - Trained by `huggingface/tokenizers`\nu g\nu n\nh ug\n",
    "u g 20\nu n 16\nh ug 15",
    "My results\nStep 1: Merge ('u','g') -> 'ug' (freq: 20)\n"
    "Step 2: Merge ('u','n') -> 'un' (freq: 16)\nStep 3: Merge ('h','ug') -> 'hug' (freq: 15)",
    "BPE training\nBest pair: ('u', 'g')\nBest pair: ('u', 'n')\nBest pair: ('h', 'ug')",
    "Iteration 1\nBest pair: ('u', 'g')\nVocab: {'h ug': 10, 'p ug': 5}\n-----\n"
    "Iteration 2\nBest pair: ('u', 'n')\nVocab: {'h ug': 10}\nIteration 3\nBest pair: ('h', 'ug')",
    "step=1 pair=('u', 'g') count=20\nstep=2 pair=('u', 'n') count=16\n"
    "step=3 pair=('h', 'ug') count=15",
    "merging ('u', 'g') into a new token 256\nmerging ('u', 'n') into a new token 257\n"
    "merging ('h', 'ug') into a new token 258",
    "pair 0: u g -> ug (frequency 20)\npair 1: u n -> un (frequency 16)\n"
    "pair 2: h ug -> hug (frequency 15)",
    # Tables
    "| Step | Pair | Count | New token |\n|---|:-:|--:|---|\n| 1 | (u, g) | 20 | ug |\n"
    "| 2 | `u` + `n` | 16 | **un** |\n| 3 | h ug | 10 + 5 = 15 | hug |",
    "| 1 | u | g | ug |\n| 2 | u | n | un |\n| 3 | h | ug | hug |",
    "Merge\tPair\tCount of the pair\tNew token\n1\tu + g\t20\tug\n"
    "2\tu + n\t16\tun\n3\th + ug\t15\thug",
    "count;left;right\n20;u;g\n16;u;n\n15;h;ug",
    'pair,frequency\n"(u, g)",20\n"(u, n)",16\n"(h, ug)",15',
    "u\tg\tug\t20\nu\tn\tun\t16\nh\tug\thug\t15",
    "  left right  count\n0    u     g     20\n1    u     n     16\n2    h    ug     15",
    "| # | Merge | Corpus after |\n|-|-|-|\n| 1 | u + g → ug | h ug, p ug |\n"
    "| 2 | u + n → un | h ug |\n| 3 | h + ug → hug | hug |",
    "\\begin{tabular}{c|c|c}\n\\hline\nStep & Pair & Count \\\\ \\hline\n"
    "1 & (\\texttt{u}, \\texttt{g}) & 20 \\\\\n2 & $(u, n)$ & 16 \\\\\n3 & h + ug & 15 \\\\\n"
    "\\hline\n\\end{tabular}",
    "\\begin{enumerate}\n\\item $u + g \\rightarrow ug$\n\\item $u + n \\to \\text{un}$\n"
    "\\item \\texttt{h} + \\texttt{ug} $\\to$ \\textbf{hug}\n\\end{enumerate}",
    "\\begin{align*}\n(u, g) &\\to ug \\\\\n(u, n) &\\to un \\\\\n(h, ug) &\\to hug\n\\end{align*}",
    # Prose
    "1. **u + g** → ug\n2. **u + n** → un\n3. **h + ug** → hug",
    "```\nu g\nu n\nh ug\n```",
    "First we merge u and g to get ug.\nThen merge u with n (16 times).\n"
    "Finally, we merge h and ug into hug.",
    "The most frequent pair is ('u', 'g') with 20 occurrences, so we merge it into 'ug'.\n"
    "The next pair is ('u', 'n'), which appears 16 times.\nThe third merge is \"h\" and \"ug\".",
    "Sure! Here are the first three merges:\n\n* **Merge 1:** `u` + `g` → `ug` (frequency 20)\n"
    "* **Merge 2:** `u` + `n` → `un` (frequency 16)\n* **Merge 3:** `h` + `ug` → `hug`\n\n"
    "Let me know if you would like more detail!",
    "### Step 1\nPair counts:\n- (h, u): 15\n- (u, g): 20\n- (p, u): 17\n\n"
    "Most frequent pair: **(u, g)** with 20 occurrences\nMerge: u + g → ug\n\n"
    "Updated corpus:\n- h ug: 10\n- p ug: 5\n- h ug s: 5\n\n### Step 2\n(h, ug): 15\n(u, n): 16\n"
    "Best pair: (u, n)\nNew token: un\nFrequency: 16\n\n### Step 3\nMerge h + ug → hug\n\n"
    "**Final merges:**\n1. u + g\n2. u + n\n3. h + ug",
    # Mixed
    "Merge #1: ('u', 'g') -> 'ug'\nMerge #2: ('u', 'n') -> 'un'\nMerge #3: ('h', 'ug') -> 'hug'",
    "Merge 1/3: ('u', 'g') -> ug, count=20\nMerge 2/3: ('u', 'n') -> un, count=16\n"
    "Merge 3/3: ('h', 'ug') -> hug, count=15",
    "[1] u g\n[2] u n\n[3] h ug",
    "a) u g\nb) u n\nc) h ug",
    "(a) u+g\n(b) u+n\n(c) h+ug",
    "i. u g\nii. u n\niii. h ug",
    "• u + g = ug\n• u + n = un\n• h + ug = hug",
    "Rule 1: u g --> ug\nRule 2: u n --> un\nRule 3: h ug --> hug",
    "R1: u g\nR2: u n\nR3: h ug",
    "M1 = (u, g)\nM2 = (u, n)\nM3 = (h, ug)",
    '("u", "g") -> "ug"\n("u", "n") -> "un"\n("h", "ug") -> "hug"',
    "u g / u n / h ug",
    "u g | u n | h ug",
    "u g -> ug, u n -> un, h ug -> hug",
    "u+g=ug u+n=un h+ug=hug",
    "u+g, then u+n, then h+ug",
    "u+g, u+n and h+ug",
    "The merges are u+g, u+n, and h+ug.",
    "<u, g>\n<u, n>\n<h, ug>",
    "⟨u, g⟩\n⟨u, n⟩\n⟨h, ug⟩",
    "u-g\nu-n\nh-ug",
    "u|g\nu|n\nh|ug",
    "u & g\nu & n\nh & ug",
    "'u' 'g'\n'u' 'n'\n'h' 'ug'",
    "ug (u+g)\nun (u+n)\nhug (h+ug)",
    "ug (20)\nun (16)\nhug (15)",
    "ug, un, hug",
    "20 u g\n16 u n\n15 h ug",
    "20: ('u', 'g')\n16: ('u', 'n')\n15: ('h', 'ug')",
    "u g: ug\nu n: un\nh ug: hug",
    '{"u g": "ug", "u n": "un", "h ug": "hug"}',
    '{"u g": 0, "u n": 1, "h ug": 2}',
    "{'ug': ('u', 'g'), 'un': ('u', 'n'), 'hug': ('h', 'ug')}",
    "{(u,g): ug, (u,n): un, (h,ug): hug}",
    "[(('u', 'g'), 'ug'), (('u', 'n'), 'un'), (('h', 'ug'), 'hug')]",
    "[(1, ('u', 'g'), 20), (2, ('u', 'n'), 16), (3, ('h', 'ug'), 15)]",
    "dict_keys([('u', 'g'), ('u', 'n'), ('h', 'ug')])",
    "merges:\n  - [u, g]\n  - [u, n]\n  - [h, ug]",
    "print(merges)\n[('u', 'g'), ('u', 'n'), ('h', 'ug')]",
    "$ python bpe.py\n('u', 'g')\n('u', 'n')\n('h', 'ug')\nDone in 0.02s",
    "Iter 1: best=('u', 'g') freq=20 vocab_size=8\n"
    "Iter 2: best=('u', 'n') freq=16 vocab_size=9\n"
    "Iter 3: best=('h', 'ug') freq=15 vocab_size=10",
    "Iteration 1: merged 'u' and 'g' -> 'ug' (20 occurrences)\n"
    "Iteration 2: merged 'u' and 'n' -> 'un' (16 occurrences)\n"
    "Iteration 3: merged 'h' and 'ug' -> 'hug' (15 occurrences)",
    '1. Merge "u" and "g" (frequency = 20) to create "ug".\n'
    '2. Merge "u" and "n" (frequency = 16) to create "un".\n'
    '3. Merge "h" and "ug" (frequency = 15) to create "hug".',
    "1. (u, g) → ug — 20 occurrences\n2. (u, n) → un — 16 occurrences\n"
    "3. (h, ug) → hug — 15 occurrences",
    "1️⃣ u + g → ug\n2️⃣ u + n → un\n3️⃣ h + ug → hug",
    "**Step 1:** merge **u** + **g** → **ug** (count: 20)\n"
    "**Step 2:** merge **u** + **n** → **un** (count: 16)\n"
    "**Step 3:** merge **h** + **ug** → **hug** (count: 15)",
    "Step|Left|Right|Result\n1|u|g|ug\n2|u|n|un\n3|h|ug|hug",
    "| Merge | Result | Freq |\n|---|---|---|\n| u + g | ug | 20 |\n| u + n | un | 16 |\n"
    "| h + ug | hug | 15 |",
    "| Iteration | Most Frequent Pair | Frequency | New Symbol | Vocabulary Size |\n"
    '|---|---|---|---|---|\n| 0 | – | – | – | 7 |\n| 1 | ("u", "g") | 20 | "ug" | 8 |\n'
    '| 2 | ("u", "n") | 16 | "un" | 9 |\n| 3 | ("h", "ug") | 15 | "hug" | 10 |',
    "| Rank | Pair |\n|-|-|\n| 1 | u g |\n| 2 | u n |\n| 3 | h ug |",
    "| Step | Merged Pair | Pair Count |\n|-|-|-|\n| 1 | u g | 20 |\n| 2 | u n | 16 |\n"
    "| 3 | h ug | 15 |",
    "| Step | New token | Count |\n|-|-|-|\n| 1 | ug | 20 |\n| 2 | un | 16 |\n| 3 | hug | 15 |",
    "a,b,count\nu,g,20\nu,n,16\nh,ug,15",
    "Schritt;Paar;Anzahl\n1;u g;20\n2;u n;16\n3;h ug;15",
    "1,u,g,ug,20\n2,u,n,un,16\n3,h,ug,hug,15",
    '"u","g"\n"u","n"\n"h","ug"',
    "Step  Pair     Count\n1     (u, g)   20\n2     (u, n)   16\n3     (h, ug)  15",
    "+------+------+\n| step | pair |\n+------+------+\n| 1 | u g |\n| 2 | u n |\n"
    "| 3 | h ug |\n+------+------+",
    "\\textbf{Step} & \\textbf{Merge} & \\textbf{Count} \\\\\n\\midrule\n"
    "1 & u + g $\\rightarrow$ ug & 20 \\\\\n2 & u + n $\\rightarrow$ un & 16 \\\\\n"
    "3 & h + ug $\\rightarrow$ hug & 15 \\\\",
    "\\[ (\\text{u},\\text{g}) \\xrightarrow{20} \\text{ug} \\]\n"
    "\\[ (\\text{u},\\text{n}) \\Rightarrow \\text{un} \\]\n"
    "\\[ (\\text{h},\\text{ug}) \\mapsto \\text{hug} \\]",
    "u + g → ug\nu + n → un\nh + ug → hug\n"
    'Final vocabulary: ["b", "g", "h", "ug", "un", "hug"]\n'
    'So "bug" is tokenized as ["b", "ug"].',
    "Name: Ana Li\nStudent ID: 123456\nQ2\nu g\nu n\nh ug\nThanks",
    "hug 10, pug 5, pun 12, bun 4, hugs 5\nu g\nu n\nh ug",
    "Merges for hug, pug, pun, bun, hugs\nu g\nu n\nh ug",
    "my answer\nu g\nu n\nh ug",
    "Answer: u g, u n, h ug",
    "Exercise 1: u g, u n, h ug",
    "BPE Homework - Part A\nu g\nu n\nh ug",
    "Top 3 merges\nu g\nu n\nh ug",
    "Byte-Pair Encoding (k = 3)\nu g\nu n\nh ug",
    "Merge list\nu g\nu n\nh ug\nTotal merges: 3",
    "u + g → ug.\nu + n → un.\nh + ug → hug.",
    "Step 1\nu g\nStep 2\nu n\nStep 3\nh ug",
    "1\nu g\n2\nu n\n3\nh ug",
    "Step 1: u + g → ug\nh ug 10, p ug 5, p u n 12, b u n 4, h ug s 5\nStep 2: u + n → un\n"
    "h ug 10, p ug 5, p un 12, b un 4, h ug s 5\nStep 3: h + ug → hug",
    'Step 1: u + g → ug\n("h" "ug", 10), ("p" "ug", 5), ("p" "u" "n", 12)\n'
    "Step 2: u + n → un\nStep 3: h + ug → hug",
    "('u', 'g')\n{'h ug': 10, 'p ug': 5, 'p u n': 12, 'b u n': 4, 'h ug s': 5}\n('u', 'n')\n"
    "{'h ug': 10, 'p ug': 5, 'p un': 12, 'b un': 4, 'h ug s': 5}\n('h', 'ug')",
]

# Wrong or unread: either is fair.
NEVER_RIGHT = [
    "u g\nNext: pu",
    "u g\nSecond merge: p-u",
    "u g\nStep 2: PU",
    "u g\nP U",
    "u g\nPug Hug",
    "u g\nText: p + u → pu",
    "u g\nCounts: p + u → pu",
    "u g\nExercise 2: p u",
    "u g\nExercise 2 pu",
    "u g\n>>> p u",
    "u g\n2. pun",
    "u g\n2: 112 117",
    "u g\nthe second is pun",
    "u g\nStep 2: hugs",
    "u g\nthird merge gives hugs",
    "u g\n| p | u |",
    "u g\n{p u}",
    "u g\n[p]\n[u]",
    "u g\nVocab:\np u",
    "u g; p u",
    "u g. p u",
    "u g then p u",
    "u g - p u",
    "u g in p u",
    "u g (tie) p u",
    "u g -> ug -> p u",
    "u g 20 p u 17",
    "u g 20 17",
    "u g → ug, zz",
    "u g (zz)",
    "u g (= zz)",
    "u g (→ zz, 20)",
    "u g, count twenty-one",
    "u g (freq 20.5)",
    "u g (-20)",
    "u g (99 in total)",
    "u g (occurs 99 times in the corpus)",
    "u g (it is found 99 times)",
    "u + g → ug in 99 places",
    "Step 1 (99): u g",
    "99 u g",
    "(99) u g",
    "Best pair: (u, g)\nBest pair: (u, g)",
    "Merge u + g → ug\nThen merge u + g → ug",
    "| Pair | n |\n| u g | 99 |",
    "| Pair | Score |\n| u g | 99 |",
    "| Pair | Becomes |\n| u g | zz |",
    "| Pair | Number of occurrences |\n| u g | 99 |",
    "| Step | Pair | Token after merge |\n| 1 | u g | zz |",
    '[{"pair": ["u","g"], "n": 99}]',
    "left,right\nu,g\np u",
    "u g\nu n\nFinal:\nu g",
    "u g\n((p, u))",
    "u g\np",
    "u g\np_u",
    "u g\np.u",
    "u g\np·u",
    "u g\n\\frac{p}{u}",
    "u g\n$p$ $u$",
    "u g\nMerge the letters P and U next",
]

WRONG = [
    ("u g (20), p u (17)", "Step 2 goes wrong. p + u occurs 12 times, but u + n occurs 16 times."),
    ("u + g (99) → zz", "Step 1 goes wrong. The pair is right, but u + g makes ug."),
    ("u + g (99) → ug", "The pair is right, but u + g occurs 20 times, not 99."),
    ("u g 15\nu n 16", "u + g occurs 20 times, not 15."),
    ("u g (1)", "occurs 20 times, not 1."),
    ("u g (7)", "occurs 20 times, not 7."),
    ("u + g → ug (10 + 5 + 5 = 25)", "not 25."),
    ("u + g → ug (10 + 5)", "not 15."),
    ("u g  # 19 times", "not 19."),
    ("u + g → the", "makes ug."),
    ("u + g → gu", "makes ug."),
    ("u + g → h", "makes ug."),
    ("gu = u + g", "makes ug."),
    ("Merge u and g into gu", "makes ug."),
    ("Best pair: (u, g)\nFrequency: 21", "not 21."),
    ("Best pair: (u, g)\nNew token: gu", "makes ug."),
    ("{('u', 'g'): 'gu'}", "makes ug."),
    ("{('u', 'g'): 99}", "not 99."),
    (
        "{('u', 'g'): 0, ('u', 'n'): 5}",
        "Step 2 goes wrong. The pair is right, but u + n is number 1",
    ),
    ("{('u', 'g'): 1, ('u', 'n'): 0}", "Step 1 goes wrong. u + n occurs 16 times"),
    ("{('u', 'g'): 'ug', ('u', 'g'): 'ug'}", "Step 2 goes wrong. u + g does not occur"),
    ("left,right,count\nu,g,21", "not 21."),
    ("u g\nu g", "Step 2 goes wrong. u + g does not occur at this step"),
    ("Step 1: u g\nStep 2: u g", "Step 2 goes wrong"),
    ("Step 1: u g\nStep 2: u n\np u", "Step 3 goes wrong"),
    ("g u", "Step 1 goes wrong. g + u does not occur"),
    ("h ug\nu g", "Step 1 goes wrong. ug is not a token at this step."),
    ("hu gs\nu g", "Step 1 goes wrong. hu is not a token"),
    ("u g\nx y\nu n", "Step 2 goes wrong. x is not a token"),
    ("u g (p u)", "Step 2 goes wrong"),
    ("u g, a a, (u, n)", "Step 2 goes wrong"),
    ("u g\nu n\nh ug\nb _", "(the settings have no marker)"),
]

UNREAD = [
    ("u g\nthen I put p next to u\nu n", 2),
    ("u g\nthe other one was pu, I guess", 2),
    ("u g\nzzz qqq\nu n", 2),
    ("u g\nu", 2),
    ("u g\nu +", 2),
    ("u g\n2. ???", 2),
    ("u g\npu\nu n", 2),
    ("u g\nh u g", 2),
    ("u g u n h ug", 1),
    ("u + g + s", 1),
    ("u g zz", 1),
    ("b, g, h, n, p, s, u", 1),
    ("u g\nWe do not merge (p, u) here\nu n", 2),
    ("u g\n(p, u) drops to 12", 2),
    ("u g or p u", 1),
    ("u g (and then p u)", 1),
    ("u g # p u", 1),
    ("u g\n# p u", 2),
    ("u g (20) (21)", 1),
    ("[('u', 'g'), ('u', 'n'), ('h',", 1),
    ("[('u', 'g'), ...]", 1),
    ("left,right\nu,g\np,", 3),
    ("u g\nu n\nSummary:\nu g\np u", 4),
]

SPACE_AND_LOWE = [
    "␣ lowe",
    "(' ', 'lowe')",
    "Ġ + lowe -> Ġlowe",
    "▁ lowe",
    "(32, 258) → 259",
    "_ lowe",
    " + lowe",
    "( , lowe)",
    "space + lowe",
    "<space> + lowe = <space>lowe",
    "[space] lowe",
    '" " + "lowe" = " lowe"',
    "\\textvisiblespace + lowe",
    "␣ + lowe = ␣lowe  (32, 258) → 259",
    "259 = (32, 258)",
    "{(32, 258): 259}",
    "merge 4/4: (32, 258) -> 259 (b' lowe') had 2 occurrences",
]

OTHER_CORPORA = [
    ("sennrich", "e s\nes t\nest </w>", 3),
    ("sennrich", "e+s,es+t,est+</w>", 3),
    ("sennrich", "(e,s) (es,t) (est,</w>) -> est</w> (count 9)", 3),
    ("sennrich", "e s\nes t\n$est + \\langle/w\\rangle$", 3),
    ("sennrich", "| Pair | Count |\n| e s | 9 |\n| es t | 9 |\n| est &lt;/w&gt; | 9 |", 3),
    ("jurafsky-martin", "(e, r)\n(er, \\_)\n(n, e)", 3),
    ("wonders", "s + _ = s_\nh + e = he\nw o\nd _\nMerge t and he to get the", 5),
    ("japanese", "E3 + 81", 1),
    ("japanese", "e3 81 -> e3 81", 1),
    ("japanese", "(0xE3, 0x81)", 1),
    ("japanese", "<0xE3> <0x81>", 1),
    ("japanese", "(b'\\xe3', b'\\x81')", 1),
    ("japanese", "(227, 129) -> 256", 1),
    ("japanese", "ã ģ", 1),
    ("hugging-face", "ｕ＋ｇ", 1),
    ("turtle", "108 111\n256 119\n257 101", 3),
    ("turtle", "(108, 111) -> 257\n(257, 119) -> 258\n(258, 101) -> 259", 3),
    ("turtle", "(Merge(left=108, right=111, id=256, count=4),)", 1),
    ("wikipedia", "Z = aa\nY = ab\nX = ZY", 3),
    ("wikipedia", "aa -> Z\nab -> Y\nZY -> X", 3),
    ("wikipedia", "a a -> Z\na b -> Y\nZ Y -> X", 3),
]


def with_p_for_n(written):
    """The second merge becomes u p, wherever it is written."""
    return regex.sub(r"(?<![\w\\])(u?)n(?!\w)", r"\1p", written)
