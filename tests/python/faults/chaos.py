"""Trains on four hosts while their tasks are killed, frozen, cut off and delayed.

Every call must end within a bound, in a result or in UNAVAILABLE or ABORTED that names a task and
its address. No acknowledged update may be lost or applied twice, and training must reach its
accuracy. A seed fixes the faults, their victims and their order.
"""

import argparse
import contextlib
import itertools
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from chaos_model import JOBS, Model
from chaos_training import PAUSE_S, Training, Violation

import headrace as tf
import namespaces
from certificates import Authority
from cluster import Cluster, Host
from impatience import impatient_client

LINKS = ("tcp", "tls")
FAULTS = ("kill", "restart", "freeze", "isolate", "split_workers", "split_ps", "delay")
SILENCE_S = 2
STARTUP_WAIT_S = 1
# A new session may meet one silent task after another, and the machine may be busy.
BOUND_S = 3 * (SILENCE_S + STARTUP_WAIT_S) + 10
STEPS = 400
ACCURACY = 0.98


class Nemesis:
    """Causes the faults."""

    def __init__(
        self, network: namespaces.Network, hosts: dict[str, Host], training: Training, seed: int
    ) -> None:
        self._network, self._hosts, self._training = network, hosts, training
        self._cluster = training.cluster
        self._random = random.Random(seed)

    def rounds(self) -> Iterator[tuple[list[str], bool]]:
        """Each round's faults, and whether they last. First comes each fault alone."""
        for fault in self._random.sample(FAULTS, len(FAULTS)):
            yield [fault], True
        while True:
            count = self._random.choice([1, 2, 2, 3])
            yield self._random.choices(FAULTS, k=count), self._random.random() < 0.5

    def play(self, faults: list[str], lasting: bool) -> None:
        """A lasting fault ends only once the workers' calls have, so healing can hide no hang."""
        training = self._training
        # A brief fault may end just as it is noticed.
        hold_s = self._random.uniform(0, 0.5 if lasting else 1.5 * SILENCE_S)
        with contextlib.ExitStack() as healing:
            causes = [self._cause(fault, healing) for fault in faults]
            print(f"  {', '.join(causes)}{'' if lasting else f' for {hold_s:.1f} s'}", flush=True)
            end = time.monotonic() + hold_s
            training.wait_until("the hold ends", lambda: time.monotonic() > end)
            if lasting:
                training.await_outcomes()
        training.restore()
        training.await_progress(10)
        training.audit()
        training.save()

    def _cause(self, fault: str, healing: contextlib.ExitStack) -> str:
        cluster, network = self._cluster, self._network
        task = self._random.choice(cluster.tasks)
        if fault in ("split_workers", "split_ps"):
            worker = self._random.randrange(2)
            other = (
                f"ps:{self._random.randrange(2)}" if fault == "split_ps" else f"worker:{1 - worker}"
            )
            network.cut(self._hosts[f"worker:{worker}"], self._hosts[other])
            healing.callback(network.heal)
            return f"cut worker:{worker} from {other}"
        self._training.harm_begun[task] += 1
        healing.callback(self._training.harm_ended.update, [task])
        match fault:
            case "kill":
                cluster.kill(task)
                healing.callback(cluster.start_missing)
            case "restart":
                cluster.restart(task)
            case "freeze":
                cluster.freeze(task)
                healing.callback(cluster.thaw, task)
            case "isolate":
                network.cut(self._hosts[task])
                healing.callback(network.heal)
            case "delay":
                network.delay(self._hosts[task], self._random.randrange(20, 200))
                healing.callback(network.heal)
        return f"{fault} {task}"


def _security(link: str, hosts: dict[str, Host], folder: Path) -> tuple[list[str], tf.Credentials]:
    """The servers' flags, and the client's credentials."""
    if link == "tcp":
        return ["--insecure"], tf.Credentials()
    authority = Authority(folder)
    flags = authority.server_flags(authority.issue("task", [host.ip for host in hosts.values()]))
    cert, key = authority.issue("client")
    return flags, tf.Credentials(ca_file=authority.certificate, cert_file=cert, key_file=key)


def _train_through_faults(nemesis: Nemesis, training: Training, seconds: float) -> str:
    end, model = time.monotonic() + seconds, training.model
    with training.running():
        for played, (faults, lasting) in enumerate(nemesis.rounds()):
            if played >= len(FAULTS) and time.monotonic() > end:
                break
            nemesis.play(faults, lasting)
        while training.fetch(model.global_step) < STEPS:
            training.await_progress(20)
        accuracy = training.fetch(model.accuracy)
    if accuracy < ACCURACY:
        raise Violation(f"Training reached an accuracy of only {accuracy:.1%}")
    errors = ", ".join(
        f"{n} {kind} for {task}" for (kind, task), n in sorted(training.errors.items())
    )
    return (
        f"{played} rounds, {len(training.acknowledged)} steps, accuracy {accuracy:.1%}, "
        f"slowest call {training.slowest_s:.1f} s; {errors}"
    )


def run(link: str, seed: int, seconds: float) -> None:
    """Needs a network namespace of its own."""
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        network = stack.enter_context(namespaces.Network())
        hosts = {f"{job}:{i}": network.add_host() for job in JOBS for i in range(JOBS[job])}
        flags, credentials = _security(link, hosts, folder)
        flags += [f"--silence-timeout={SILENCE_S}", f"--startup-wait={STARTUP_WAIT_S}"]
        cluster = stack.enter_context(Cluster(JOBS, hosts=hosts, flags=flags))
        stack.enter_context(impatient_client(SILENCE_S))
        model = Model(seed, most_attempts=int(JOBS["worker"] * (seconds + 600) / PAUSE_S))
        training = Training(cluster, model, folder, BOUND_S, credentials=credentials)
        print(f"Seed {seed} over {link}", flush=True)
        try:
            outcome = _train_through_faults(
                Nemesis(network, hosts, training, seed), training, seconds
            )
            if dead := set(cluster.tasks) - set(cluster.pids):
                raise Violation(f"{', '.join(dead)} died")
        except Exception:
            for task in cluster.tasks:
                print(f"--- {task}\n{cluster.log(task)[-3000:]}", file=sys.stderr)
            raise
        print(f"Passed: {outcome}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev chaos", description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--seconds", type=float, default=120, help="of faults, for each run")
    parser.add_argument("--links", choices=LINKS, nargs="+", default=LINKS)
    args = parser.parse_args()
    runs = list(itertools.product(args.links, args.seeds))
    if namespaces.is_isolated():
        [(link, seed)] = runs
        run(link, seed, args.seconds)
        return
    try:
        again = [*namespaces.isolation(), sys.executable, __file__, f"--seconds={args.seconds}"]
    except namespaces.Unavailable as cause:
        sys.exit(f"This needs iproute2, nftables and network namespaces: {cause}")
    failed = [
        f"seed {seed} over {link}"
        for link, seed in runs
        if subprocess.run([*again, f"--links={link}", f"--seeds={seed}"]).returncode
    ]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
