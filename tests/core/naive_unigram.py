"""Unigram by listing every cut of every word. The oracle of the model and its trainer."""


def every_cut(word, tokens):
    if not word:
        return [()]
    heads = [word[:end] for end in range(1, len(word) + 1) if word[:end] in tokens]
    return [(head, *rest) for head in heads for rest in every_cut(word[len(head) :], tokens)]
