"""The one error that bad input raises."""


class InputError(ValueError):
    """Bad input, with a message that a student can act on."""


def unknown_id(token: object, valid: str) -> InputError:
    return InputError(f"Id {token!r} is not in this vocabulary, whose ids are {valid}.")
