"""A farmer ferries a wolf, a goat and a cabbage across a river, one at a time."""

from searchkit import Problem

EVERYONE = frozenset({"farmer", "wolf", "goat", "cabbage"})
EATS = [("wolf", "goat"), ("goat", "cabbage")]


class WolfGoatCabbage(Problem):
    """The state is the set of those still on the near bank."""

    def initial(self):
        return EVERYONE

    def actions(self, state):
        here = state if "farmer" in state else EVERYONE - state
        for passenger in (None, "wolf", "goat", "cabbage"):
            if passenger is None or passenger in here:
                behind = here - {"farmer", passenger}
                if not any(eater in behind and meal in behind for eater, meal in EATS):
                    yield passenger

    def result(self, state, action):
        boat = {"farmer"} if action is None else {"farmer", action}
        return state - boat if "farmer" in state else state | boat

    def is_goal(self, state):
        return not state
