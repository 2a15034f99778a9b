"""The one error that means "your input", as opposed to "our bug"."""


class InputError(ValueError):
    """Bad input. The message names the file, the row and the cause, as far as they are known."""
