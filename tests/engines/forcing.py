"""Takes the clock out of auto's choices, and makes its steps a few expansions long."""

import math
from types import SimpleNamespace

from searchkit.compiler.backend import jit
from searchkit.compiler.refusal import Declined
from searchkit.engines import schedule, setbacks
from searchkit.engines.background import BackgroundTask
from searchkit.engines.native import programs, session
from searchkit.engines.native.machine import NativeMachine
from searchkit.engines.python import PythonMachine
from searchkit.run import Run, rehearsal


class Forced:
    """Forces on auto the expansion at which it changes over, and the step that is handed back."""

    def __init__(self, patch, folder):
        self.change_over = self.steps = 0
        paused, enter, take_turn = Run.paused, NativeMachine._enter, schedule.Schedule.take_turn

        def late(run, is_on_budget):
            paused(run, is_on_budget and run.stats().expanded >= self.change_over)

        def failing(machine, entry):
            outcome, self.steps = enter(machine, entry), self.steps - 1
            if self.steps == 0:
                raise Declined("a test says so")
            return outcome

        patch.setenv("SEARCHKIT_CACHE", str(folder))
        patch.setattr(Run, "paused", late)
        patch.setattr(NativeMachine, "_enter", failing)
        patch.setattr(schedule.Schedule, "take_turn", lambda s, _, *r: take_turn(s, 1e6, *r))
        patch.setattr(schedule.Schedule, "can_begin_natively", lambda s: False)
        patch.setattr(PythonMachine, "most_budget", 3)
        patch.setattr(NativeMachine, "first_budget", 5)
        patch.setattr(NativeMachine, "most_budget", 9)
        patch.setattr(session, "can_fork", lambda: False)
        patch.setattr(setbacks, "recall", lambda problem, kernel: None)
        patch.setattr(jit, "child_for", lambda *tiers: None)
        patch.setattr(jit, "_WORTH_OPTIMISING", math.inf)
        patch.setattr(rehearsal, "_LEAST_TRIAL", 60)
        patch.setattr(rehearsal, "_has_room", lambda run, trial: True)
        patch.setattr(programs, "_programs", {})
        patch.setattr(schedule, "_histories", {})
        patch.setattr(schedule, "_PROBATION", (0, 0))

    def at(self, change_over, hand_back=-1):
        """For the next search. `steps` is 0 after it if the hand-back took place."""
        self.change_over, self.steps = change_over, hand_back
        schedule._histories.clear()


def schedule_for(program, is_loaded):
    """One whose every task gives `program` at once."""
    supply = SimpleNamespace(
        problem=None,
        is_dear=False,
        loaded=lambda kernel: program if is_loaded else None,
        task=lambda kernel: BackgroundTask(lambda pause: program),
    )
    return schedule.Schedule(supply, None)
