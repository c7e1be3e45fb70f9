"""How many expansions a kernel is given for its next step."""

_STEP_SECONDS = 0.005


class Pace:
    """Aims each pause at `_STEP_SECONDS` after the last."""

    def __init__(self) -> None:
        self.expansions = 1
        """From the last pause to the next."""
        self.paused_at = 0
        """The expansions at the last pause."""
        self.stepping = 0.0
        """The seconds spent within kernels."""
        self._stepping_at_pause = 0.0

    @property
    def seconds_each(self) -> float:
        """For an expansion, so far."""
        return self.stepping / max(self.paused_at, 1)

    def pause(self, expanded: int, most: int) -> None:
        """A step has ended with so many `expanded` in all. The next may have `most` more."""
        factor = _STEP_SECONDS / max(self.stepping - self._stepping_at_pause, _STEP_SECONDS / 4)
        self.expansions = max(1, min(int((expanded - self.paused_at) * factor), most))
        self.paused_at, self._stepping_at_pause = expanded, self.stepping
