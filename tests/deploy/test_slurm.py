"""`headrace serve --slurm` under a real Slurm with two nodes."""

import re
import secrets
import tempfile
from pathlib import Path

import pytest

import fit
from cluster import BINARY, ROOT
from machines import network

NODES = ["node09", "node10"]  # Slurm calls them node[09-10].
TASKS = {"ps:0", "worker:0", "worker:1", "worker:2"}
CONFIG = """
ClusterName=test
SlurmctldHost=hub
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/%n
SlurmctldPidFile={folder}/hub.pid
SlurmdPidFile={folder}/%n.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=node[09-10] CPUs=3
PartitionName=all Nodes=ALL Default=YES State=UP
"""


@pytest.fixture(scope="module")
def hub():
    """The controller, which also submits the jobs."""
    # Paths of sockets must be short, and munged wants everyone to be able to reach its own.
    with tempfile.TemporaryDirectory() as name, network(Path(name), NODES) as machines:
        folder, hub = Path(name), machines["hub"]
        folder.chmod(0o755)
        (folder / "slurm.conf").write_text(CONFIG.format(folder=folder))
        (folder / "munge.key").touch(0o600)
        (folder / "munge.key").write_bytes(secrets.token_bytes(128))
        (folder / "headrace").symlink_to(Path(BINARY).resolve())
        for machine in machines.values():
            machine.env["SLURM_CONF"] = str(folder / "slurm.conf")
            machine.env["PATH"] = f"{folder}:{machine.env['PATH']}"
        files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "log", "pid", "seed")]
        hub.output("munged", f"--socket={folder}/munge.socket", *files)
        hub.start("slurmctld", "-D")
        for node in NODES:
            machines[node].start("slurmd", "-D")
        for node in NODES:
            query = ["sinfo", "--noheader", "--format=%t", f"--nodes={node}"]
            machines[node].wait_until(lambda query=query: hub.run(*query).stdout == "idle\n")
        yield hub


def submit(hub, folder, *arguments):
    """Runs a batch job to its end, and gives its exit status and all that it printed."""
    command = ["sbatch", "--parsable", f"--chdir={folder}", "--output=output", *arguments]
    job = hub.output(*command, env=fit.ENVIRONMENT).strip()
    # `sbatch --wait` asks only every half minute.
    hub.wait_until(lambda: not hub.output("squeue", "--noheader"))
    status = re.search(r"ExitCode=(\d+):0", hub.output("scontrol", "show", "job", job))
    return status and int(status[1]), (folder / "output").read_text()


def report_in(output):
    return next(line for line in output.splitlines() if line.startswith("[["))


@pytest.mark.parametrize("layout", ["block", "cyclic"])
def test_tasks_find_each_other(hub, tmp_path, layout):
    addresses = ["node09:3000", "node09:3001", "node09:3002", "node10:3000"]
    script = tmp_path / "job"
    script.write_text(f"""#!/bin/bash -e
        srun --distribution={layout} \\
          headrace serve --slurm ps=1,worker=3 --slurm-port 3000 --insecure &
        for address in {" ".join(addresses)}; do
          until headrace health grpc://$address 2>/dev/null; do kill -0 $!; sleep 0.1; done
        done
        HEADRACE_TARGET=grpc://{addresses[-1]} "$@"
    """)
    status, output = submit(hub, tmp_path, "-N2", "-n4", script, *fit.COMMAND, tmp_path / "model")
    assert status == 0, output
    assert set(fit.check(report_in(output))) == TASKS


@pytest.mark.parametrize("flags", [[], ["--proxy"]])
def test_the_example_trains_with_mutual_tls(hub, tmp_path, flags):
    folder = tmp_path / "a b; $(c)"
    folder.mkdir()
    script = ROOT / "deploy/slurm/cluster.sh"
    status, output = submit(hub, folder, "-N2", script, *flags, *fit.COMMAND, folder / "model")
    assert status == 0, output
    assert set(fit.check(report_in(output))) == TASKS
    assert (folder / "model.index").exists()
    assert "srun: error" not in output
    assert not list(folder.glob(".headrace-*"))


def test_the_example_fails_if_the_tasks_do_not_add_up(hub, tmp_path):
    status, output = submit(hub, tmp_path, "-n3", ROOT / "deploy/slurm/cluster.sh", "true")
    assert status == 1, output
    assert "--slurm" in output
