"""`change` is held to `value`."""

import numpy as np
import pytest

import searchkit as sk
from searchkit import Annealing, HillClimbing, ProblemError, solve

STRATEGIES = pytest.mark.parametrize(
    "strategy", [Annealing(3000), HillClimbing(restarts=0), HillClimbing(3000)], ids=repr
)


class Slider(sk.LocalProblem):
    maximize = False

    def initial(self):
        return 0

    def actions(self, place):
        return -1, 1

    def result(self, place, step):
        return place + step

    def value(self, place):
        return 10**9 + abs(place - 40)

    def change(self, place, step):
        return abs(place + step - 40) - abs(place - 40)


class NewValue(Slider):
    def change(self, place, step):
        return self.value(place + step)


class WrongSign(Slider):
    def change(self, place, step):
        return -super().change(place, step)


class WrongOnce(Slider):
    def change(self, place, step):
        return super().change(place, step) - 3 * (place == 29 and step == 1)


@STRATEGIES
@pytest.mark.parametrize("kind", [NewValue, WrongSign, WrongOnce])
def test_a_wrong_change_is_named(kind, strategy, engine):
    with pytest.raises(ProblemError, match=r"change\(.*new value less the old"):
        solve(kind(), strategy, engine=engine)


class Forbidding(Slider):
    def change(self, place, step):
        return float("inf") if place + step < 0 else super().change(place, step)


class Coarse(Slider):
    def value(self, place):
        return np.float32(0.1) * np.float32(abs(place - 40)) + np.float32(1000)

    def change(self, place, step):
        return np.float32(0.1) * np.float32(super().change(place, step))


@STRATEGIES
@pytest.mark.parametrize("kind", [Slider, Forbidding, Coarse])
def test_a_right_one_passes(kind, strategy):
    assert solve(kind(), strategy, engine="python").state == 40


class Downhill(sk.Strategy):
    def search(self, problem, place):
        while problem.change(place, 1) < 0:
            yield (place := problem.result(place, 1))


def test_a_strategy_of_ones_own():
    assert solve(Slider(), Downhill()).state == 40
    with pytest.raises(ProblemError, match=r"change\(0, 1\) is 1000000039, .* here -1"):
        solve(NewValue(), Downhill())
