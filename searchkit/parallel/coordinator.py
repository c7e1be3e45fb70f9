"""The walker that hands units out, and puts what comes back in the order of one worker."""

import math
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from itertools import islice
from typing import Self

from searchkit.errors import SearchError
from searchkit.parallel.checkpoint import Checkpoint
from searchkit.parallel.ledger import Ledger, Piece
from searchkit.parallel.pool import Pool, explaining_loss
from searchkit.parallel.tasks import Job, Report, Task
from searchkit.parallel.units import WHOLE, Route, Tree, Unit
from searchkit.results import Reason, Solution, loss
from searchkit.run import Run, Stop
from searchkit.strategies.paths.backtracking import EachStateOnce
from searchkit.strategies.paths.branch_and_bound import Improving
from searchkit.strategies.paths.depth_first import DepthFirst
from searchkit.strategies.paths.walker import Walker

BATCH = 256
"""The most solutions that a task brings back. About two batches a worker wait to be yielded."""

_POLL_SECONDS = 0.02
_SAVE_SECONDS = 0.25


class Coordinator(Walker):
    """Walks the tree of `run` with a pool, which it dismisses at the end of a `with` block."""

    def __init__(self, run: Run, checkpoint: Checkpoint | None) -> None:
        super().__init__(run)
        options = run.request.options
        self._tree = Tree(run.problem, run.start)
        self._checkpoint = checkpoint
        self._saved = checkpoint.saved if checkpoint else None
        self._saved_at = 0.0
        self._ledger = self._saved or Ledger()
        self._kind = DepthFirst
        self._counted = 0
        """How many of the ledger's goals the run has been told of."""
        self._out: dict[Future[Report | None], tuple[Piece, Task]] = {}
        self._alone: Future[Report | None] | None = None
        share = run.budget.memory_limit // (options.workers or 1)
        memory = share if options.executor is None else options.memory_limit
        self._pool = Pool(Job(self._tree, run.verb, options.time_limit, memory), options)

    def walk(self, kind: type[DepthFirst]) -> Iterator[Solution]:
        self._kind = kind
        ledger = self._open()
        if ledger.best is not None:
            yield self._tree.solution(ledger.best)
        try:
            while ledger.entries:
                self.run.check()
                self.run.look_round()
                if isinstance(front := ledger.entries[0], list):
                    yield from self._release(front)
                    del ledger.entries[0]
                else:
                    with explaining_loss():
                        self._work(front)
        except Stop:
            self._recall()
            self._publish()
            if issubclass(kind, Improving):  # The best may be among those that await their turn.
                for found in ledger.entries:
                    if isinstance(found, list):
                        yield self._tree.solution(found[-1])
            raise
        self._publish()
        self.next_bound = ledger.least_cut

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            self._recall()
            # Ctrl-C may have struck in the middle of a change, and then the last save stands.
            if self._checkpoint and isinstance(error, Stop | SearchError | None):
                self._checkpoint.save(self._ledger)
        finally:
            self._pool.close()

    def _open(self) -> Ledger:
        """The ledger of the next walk. A saved one takes the place of all that led up to it."""
        fresh = replace(
            self._ledger, bound=self.bound, floor=self.floor, entries=[Piece(WHOLE)], least_cut=None
        )
        self._ledger, self._saved = self._saved or fresh, None
        self.bound, self.floor = self._ledger.bound, self._ledger.floor
        self.run.follow(self._ledger)
        self._count()
        if self._kind is EachStateOnce and self.run.request.options.node_limit is None:
            # Tasks forget each other's dead ends, which in a maze can cost ages. So one thread
            # walks the whole tree as well, and whichever ends first gives the same answer.
            self._alone = self._pool.submit_here(self._task(WHOLE, math.inf, 2**61))
        return self._ledger

    def _release(self, found: list[Route]) -> Iterator[Solution]:
        for route in found:
            solution = self._tree.solution(route)
            if not issubclass(self._kind, Improving):
                yield solution
                self.run.check()
            elif loss(solution) < self._ledger.bound:
                yield solution
                self._ledger.best = route
                self._ledger.bound = self.bound = loss(solution)

    def _work(self, front: Piece) -> None:
        """Keep the pool busy, and take in the reports that come within a moment."""
        if front.future is not None and front.future not in self._out:
            front.future.result()  # It failed, and one worker would have met that by now.
        self._hand_out()
        if self._checkpoint and self.run.budget.seconds >= self._saved_at + _SAVE_SECONDS:
            self._checkpoint.save(self._ledger)
            self._saved_at = self.run.budget.seconds
        futures = [*self._out, *filter(None, [self._alone])]
        for future in wait(futures, _POLL_SECONDS, FIRST_COMPLETED).done:
            if future is self._alone:
                self._take_whole(future)
            elif future in self._out:
                self._take(future)

    def _hand_out(self) -> None:
        """Give the foremost pieces to the idle workers, and share the node limit among them."""
        run, pool = self.run, self._pool
        idle = pool.width - len(self._out)
        pieces = list(islice(self._ready(), max(idle, 0)))
        # A short slice comes back in two parts, which is how idle workers get work.
        seconds = pool.shortest if len(pieces) < idle else run.budget.seconds / 10
        seconds = max(pool.shortest, min(seconds, pool.longest, run.budget.seconds_left / 2))
        nodes = (
            run.budget.node_limit - run.expanded - sum(task.nodes for _, task in self._out.values())
        )
        for piece in pieces:
            if nodes == 0 and self._out:
                break
            task = self._task(piece.unit, seconds, -(-nodes // idle))
            self._send(piece, task)
            nodes, idle = nodes - task.nodes, idle - 1

    def _ready(self) -> Iterator[Piece]:
        """The pieces to hand out, up to where enough solutions are waiting or a task has failed."""
        room = 1 if self._wants_one else BATCH * self._pool.width
        for entry in self._ledger.entries:
            if isinstance(entry, list):
                room -= len(entry)
                if room <= 0:
                    return
            elif entry.future is None:
                yield entry
            elif entry.future not in self._out:
                return

    @property
    def _wants_one(self) -> bool:
        return self.run.verb == "solve" and not issubclass(self._kind, Improving)

    def _task(self, unit: Unit, seconds: float, nodes: int) -> Task:
        return Task(
            unit=unit,
            walk=self.orders(self._kind)._replace(is_sliced=True),
            nearest=self._ledger.nearest,
            engine=self._pool.engine,
            seconds=seconds,
            nodes=nodes,
            solutions=1 if self._wants_one else BATCH,
            cut=self._pool.width > 1,
            marked=self._pool.remote or self._checkpoint is not None,
        )

    def _send(self, piece: Piece, task: Task, *, with_job: bool = False) -> None:
        piece.future = self._pool.submit(task, with_job=with_job)
        self._out[piece.future] = piece, task

    def _take(self, future: Future[Report | None]) -> None:
        piece, task = self._out.pop(future)
        if self.run.verb != "count" and future.exception():
            return
        report = future.result()
        if report is None:
            self._send(piece, task, with_job=True)
            return
        self._settle(piece, report)
        self._pool.adapt(report, self.run.budget.seconds)
        starved = report.reason is Reason.NODE_LIMIT and task.nodes == 0
        if report.reason and (starved or report.reason is Reason.MEMORY_LIMIT):
            raise Stop(report.reason)

    def _take_whole(self, future: Future[Report | None]) -> None:
        """Let the walk of the whole tree stand for all the pieces, unless it ran out of memory."""
        self._alone, report = None, future.result()
        if report and report.reason is None:
            self._recall()
            whole = Piece(WHOLE)
            self._ledger.entries[:] = [whole]
            self._settle(whole, report)

    def _settle(self, piece: Piece, report: Report) -> None:
        self._ledger.settle(piece, report)
        self._count()
        self.run.count_work(report.stats)

    def _count(self) -> None:
        self.run.count_solutions(self._ledger.goals - self._counted)
        self._counted = self._ledger.goals

    def _recall(self) -> None:
        """End the tasks that are out. Those that do not report at once stay in the ledger."""
        self._pool.site.stop.set()
        out, self._out = self._out, {}
        done = wait(out, _POLL_SECONDS).done
        for future, (piece, _) in out.items():
            if future not in done:
                future.cancel()
            elif not (future.cancelled() or future.exception()) and (report := future.result()):
                self._settle(piece, report)

    def _publish(self) -> None:
        ledger = self._ledger
        if ledger.closest is not None and ledger.nearest < self.run.incumbent.nearest:
            self.run.incumbent.offer_closest(self._tree.solution(ledger.closest), ledger.nearest)
