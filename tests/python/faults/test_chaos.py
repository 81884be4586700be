"""The short form of `./dev chaos`: each kind of fault once, on both links at the same time."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import chaos

TIMEOUT_S = 300


def test_training_survives_every_fault(isolation):
    def run(link, seed):
        options = [f"--links={link}", f"--seeds={seed}", "--seconds=0"]
        return subprocess.run(
            [*isolation, sys.executable, chaos.__file__, *options],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            capture_output=True,
            text=True,
            timeout=TIMEOUT_S,
        )

    with ThreadPoolExecutor() as pool:
        for done in pool.map(run, chaos.LINKS, [1, 2]):
            assert done.returncode == 0, done.stdout + done.stderr
            assert "UnavailableError for " in done.stdout, "the faults did no harm"
