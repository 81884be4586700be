"""Training that recovers as a real job would, and notes every promise that the servers break."""

import collections
import contextlib
import itertools
import re
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from chaos_model import BALLAST, Model

import headrace as tf
from cluster import Cluster

PAUSE_S = 0.01  # Between a worker's steps.
POLL_S = 0.02


class Violation(Exception):
    """The servers broke a promise."""


class Client:
    """A session on one task, replaced after each error. For one thread."""

    def __init__(self, training: "Training", task: str) -> None:
        self.task = task
        self.calls = 0
        self.call_began: float | None = None
        self.is_ready = False  # Whether this session has seen that the variables exist.
        self._training = training
        self._session: tf.Session | None = None
        self._harm_before = 0

    def attempt(self, action: Callable[[tf.Session], Any]) -> Any:
        """What the action returns, or None after an error that a fault may cause."""
        training = self._training
        self.call_began = time.monotonic()
        try:
            if self._session is None:
                self._harm_before = training.harm_ended[self.task]
                target = training.cluster.targets[self.task]
                self._session = tf.Session(target, training.model.graph, **training.options)
            return action(self._session)
        except (tf.errors.UnavailableError, tf.errors.AbortedError) as error:
            self._judge(error)
            self.close()
            return None
        finally:
            training.slowest_s = max(training.slowest_s, time.monotonic() - self.call_began)
            self.call_began = None
            self.calls += 1

    def close(self) -> None:
        if self._session is not None:
            self._session.close()
        self._session, self.is_ready = None, False

    def _judge(self, error: tf.errors.OpError) -> None:
        """A server must name a task and its address. The client knows only its own target."""
        training = self._training
        said = re.sub(r" \(in a call to \S+\)$", "", error.message).replace("/replica:0", "")
        for task, address in training.cluster.addresses.items():
            if "/job:{}/task:{}".format(*task.split(":")) in said and address in said:
                training.errors[type(error).__name__, task] += 1
                return
        harmed = training.harm_begun[self.task] > self._harm_before
        if not (
            isinstance(error, tf.errors.UnavailableError)
            and training.cluster.targets[self.task] in error.message
            and "/job:" not in said
            and (harmed or "frozen or cut off" in said)
        ):
            raise Violation(f"An error on {self.task} names no task and address: {error!r}")
        training.errors[type(error).__name__, "own master"] += 1


class Training:
    """Two workers train on threads of their own. The methods are the chief's, for one thread."""

    def __init__(
        self, cluster: Cluster, model: Model, folder: Path, bound_s: float, **options: Any
    ) -> None:
        self.cluster, self.model, self.options = cluster, model, options
        # How many faults have begun and ended that come between the client and each task.
        self.harm_begun, self.harm_ended = collections.Counter(), collections.Counter()
        self.errors = collections.Counter()
        self.slowest_s = 0.0
        self.acknowledged: list[tuple[int, ...]] = []  # An attempt, and the lives that it met.
        self._checkpoint = folder / "model"
        self._bound_s = bound_s
        self._workers = [Client(self, f"worker:{index}") for index in range(2)]
        self._chief = Client(self, "ps:0")
        self._successes = [0, 0]
        self._attempts, self._lives = itertools.count(), itertools.count(1)
        self._failures: list[BaseException] = []
        self._stopping = threading.Event()

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        self._insist(lambda session: session.run([self.model.initialize]))
        self.save()
        self.restore()
        threads = [self._in_background(self._train, index) for index in range(2)]
        try:
            yield
        finally:
            self._stopping.set()
        self.wait_until("the workers stop", lambda: not any(t.is_alive() for t in threads))
        self.audit()
        self._chief.close()

    def wait_until(self, what: str, condition: Callable[[], bool], bounds: int = 3) -> None:
        """Meanwhile raises what other threads have found, and watches for a call that hangs."""
        deadline = time.monotonic() + bounds * self._bound_s
        while True:
            done = condition()
            if self._failures:
                raise self._failures[0]
            if done:
                return
            for client in (*self._workers, self._chief):
                began = client.call_began
                if began is not None and time.monotonic() - began > self._bound_s:
                    raise Violation(f"A call on {client.task} took over {self._bound_s} s")
            if time.monotonic() > deadline:
                raise Violation(f"Waited {bounds * self._bound_s} s in vain until {what}")
            time.sleep(POLL_S)

    def await_outcomes(self) -> None:
        """Until each worker has had a result or an error, for its present call and the next."""
        goals = [(worker, worker.calls + 2) for worker in self._workers]
        self.wait_until("calls end", lambda: all(w.calls >= goal for w, goal in goals))

    def await_progress(self, steps: int) -> None:
        goals = [count + steps for count in self._successes]
        self.wait_until(
            "both workers train again",
            lambda: all(count >= goal for count, goal in zip(self._successes, goals, strict=True)),
        )

    def fetch(self, fetches: Any, feeds: dict | None = None) -> Any:
        return self._insist(lambda session: session.run([fetches], feeds))[0]

    def save(self) -> None:
        self._insist(lambda session: self.model.saver.save(session, self._checkpoint))

    def restore(self) -> None:
        """If a parameter server has lost its state, goes back to the checkpoint."""
        ready = self.fetch(self.model.ready)
        if all(ready):
            return
        self._insist(lambda session: [self.model.saver.restore(session, self._checkpoint)])
        for books in itertools.compress(self.model.books, np.logical_not(ready)):
            self.fetch(books.ledger.initializer)
            self.fetch(books.life.initializer, {self.model.new_life: next(self._lives)})

    def audit(self) -> None:
        """An acknowledged step is in each ledger that it met once, and any other at most once."""
        acknowledged = np.array(self.acknowledged[:], int).reshape(-1, 3)
        for index, (ledger, life) in enumerate(self.fetch(self.model.books)):
            due = acknowledged[acknowledged[:, 1 + index] == life, 0]
            if (lost := due[ledger[due] == 0]).size:
                raise Violation(f"ps:{index} lost the acknowledged updates {lost}")
            if (repeated := np.flatnonzero(ledger > 1)).size:
                raise Violation(f"ps:{index} applied the updates {repeated} more than once")

    def _in_background(self, work: Callable[..., None], *arguments: Any) -> threading.Thread:
        def guarded() -> None:
            try:
                work(*arguments)
            except BaseException as failure:
                self._failures.append(failure)

        thread = threading.Thread(target=guarded, daemon=True)
        thread.start()
        return thread

    def _insist(self, action: Callable[[tf.Session], Any]) -> Any:
        """Repeats an action of the chief's, which must not return None, until it succeeds."""
        results = []

        def repeat() -> None:
            while (result := self._chief.attempt(action)) is None:
                time.sleep(POLL_S)
            results.append(result)

        self._in_background(repeat)
        self.wait_until("the chief's call succeeds", lambda: bool(results))
        return results[0]

    def _train(self, index: int) -> None:
        client = self._workers[index]
        while not self._stopping.wait(PAUSE_S):
            if client.is_ready:
                client.attempt(lambda session: self._step(session, index))
            else:
                ready = client.attempt(lambda session: session.run(self.model.ready))
                client.is_ready = ready is not None and all(ready)
        client.close()

    def _step(self, session: tf.Session, index: int) -> None:
        model, number, turn = self.model, next(self._attempts), self._successes[index]
        ballast = [model.ballast_sums[index]] if turn % 8 == 0 else []
        fetches = [model.steps[index][turn % 2], model.lives, ballast]
        _, lives, sums = session.run(fetches, {model.attempt: number})
        if any(total != BALLAST for total in sums):
            raise Violation(f"A large tensor reached worker:{index} damaged")
        self.acknowledged.append((number, *lives))
        self._successes[index] += 1
