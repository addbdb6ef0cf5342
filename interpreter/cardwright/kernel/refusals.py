"""Why the kernel cannot serve. The search then runs on the engine."""


class Unsupported(Exception):
    """The kernel has no way to say something that the game uses."""


class TooLarge(Unsupported):
    pass


class Drift(Exception):
    """The kernel lists other moves than the engine does."""


class CannotStart(Exception):
    """This one decision is beyond the kernel."""
