"""Tours with time windows, with the pruning, the bound and the dominance of our own class."""

# mypy: disable-error-code="import-not-found"

from typing import Any

import numpy as np

from benchmarks.stopwatch import Work


def didppy(tours: list[Any], solver: str) -> Work:
    import didppy as dp

    models = [_model(dp, *tour) for tour in tours]

    def work() -> tuple[list[int], int]:
        costs, generated = [], 0
        for model in models:
            solution = getattr(dp, solver)(model, quiet=True).search()
            assert solution.is_optimal
            costs.append(solution.cost)
            generated += solution.generated
        return costs, generated

    return work


def _model(dp: Any, travel: list[list[int]], opens: list[int], closes: list[int]) -> Any:
    stops, shortest = range(len(travel)), np.array(travel)
    for via in stops:
        shortest = np.minimum(shortest, shortest[:, [via]] + shortest[[via]])
    entries = [min(travel[a][b] for a in stops if a != b) for b in stops]

    model = dp.Model()
    stop = model.add_object_type(number=len(travel))
    left = model.add_set_var(object_type=stop, target=list(stops[1:]))
    at = model.add_element_var(object_type=stop, target=0)
    time = model.add_int_resource_var(target=0, less_is_better=True)
    leg, quickest = model.add_int_table(travel), model.add_int_table(shortest.tolist())
    for to in stops[1:]:
        arrival = time + leg[at, to]
        visit = dp.Transition(
            str(to),
            cost=leg[at, to] + dp.IntExpr.state_cost(),
            preconditions=[left.contains(to), arrival <= closes[to]],
            effects=[(left, left.remove(to)), (at, to), (time, dp.max(arrival, opens[to]))],
        )
        model.add_transition(visit)
        model.add_state_constr(~left.contains(to) | (time + quickest[at, to] <= closes[to]))
    model.add_state_constr(time + quickest[at, 0] <= closes[0])
    model.add_base_case([left.is_empty()], cost=leg[at, 0])
    model.add_dual_bound(model.add_int_table(entries)[left] + entries[0])
    return model
