"""Why an action was not done. Each message is for the visitor."""


class NotFoundError(Exception):
    """There is no such thing, or it is not this visitor's to see."""


class WrongCodeError(NotFoundError):
    def __init__(self) -> None:
        super().__init__("No class has that code. Check it against the big screen.")


class NotHostError(Exception):
    """Only a room's host may do that."""


class RefusedError(Exception):
    """The action cannot be done just now."""


class BusyError(Exception):
    """The server has no room for another game."""


class TooFastError(Exception):
    """The visitor has used up an allowance, which refills with time."""

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds
