"""What all reporters have."""

from typing import ClassVar

from searchkit.engines import Kernel
from searchkit.visual.recorder import Recorder


class Reporter(Kernel):
    recorder: ClassVar[Recorder]
    """It is the class's, so that it is no part of the workspace, which is copied and weighed."""
