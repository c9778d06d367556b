"""How a run tells its caller what is happening."""


class Progress:
    """Silent. The command line overrides it."""

    def note(self, message: str) -> None:
        pass

    def start(self, activity: str, total: int) -> None:
        pass

    def advance(self) -> None:
        pass
