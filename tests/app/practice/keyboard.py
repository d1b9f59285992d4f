def on_screen(notation, token):
    """A token as typed on an ordinary keyboard: codes have no brackets, and signs have names."""
    text = "".join(piece for piece, _ in notation.look(token))
    return text.replace("␣", "<space>").replace("↵", "\\n").replace("⇥", "\\t").replace("◌", "")
