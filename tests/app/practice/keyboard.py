def on_screen(lexicon, token):
    """A token as typed on an ordinary keyboard: codes have no brackets, and signs have names."""
    text = "".join(piece for piece, _ in lexicon.look(token))
    return text.replace("␣", "<space>").replace("↵", "\\n").replace("⇥", "\\t").replace("◌", "")
