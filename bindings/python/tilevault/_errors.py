"""What a failed call raises."""

from . import raw


class Error(Exception):
    """A failed call. `status` is a `Status`, or a number from a later library."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(status, message)
        self.status = status

    def __str__(self) -> str:
        return f"{raw.tv_status_name(self.status).decode()}: {self.args[1]}"


class NotFoundError(Error, LookupError):
    """There is no such floor, layer, variable, component, slot or file."""


def last_error(status: int) -> Error:
    kind = NotFoundError if status == raw.TV_ERROR_NOT_FOUND else Error
    return kind(status, raw.tv_last_error().decode())
