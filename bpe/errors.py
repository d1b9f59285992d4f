"""The one error that bad input raises."""

from numbers import Integral


class InputError(ValueError):
    """Bad input, with a message that a student can act on."""


def unknown_id(token: object) -> InputError:
    return InputError(f"No token has the id {token!r}.")


def check_number(title: str, value: object, least: int = 0) -> None:
    """Refuse anything but a whole number from `least` up. `title` begins the message."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{title} must be a whole number, {least:,} or more, not {value!r:.40}.")
