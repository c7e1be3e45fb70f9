"""Water jugs: measure out an amount by filling, emptying and pouring."""

from searchkit import Problem


class WaterJugs(Problem):
    def __init__(self, capacities, target):
        self.capacities = capacities
        self.target = target

    def initial(self):
        return (0,) * len(self.capacities)

    def actions(self, state):
        for i, amount in enumerate(state):
            if amount < self.capacities[i]:
                yield ("fill", i)
            if amount > 0:
                yield ("empty", i)
                for j in range(len(state)):
                    if j != i and state[j] < self.capacities[j]:
                        yield ("pour", i, j)

    def result(self, state, action):
        jugs = list(state)
        if action[0] == "fill":
            jugs[action[1]] = self.capacities[action[1]]
        elif action[0] == "empty":
            jugs[action[1]] = 0
        else:
            _, source, dest = action
            amount = min(jugs[source], self.capacities[dest] - jugs[dest])
            jugs[source] -= amount
            jugs[dest] += amount
        return tuple(jugs)

    def is_goal(self, state):
        return self.target in state
