"""The `headrace` command of the wheel, which becomes the binary that lies beside this file."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn


def main() -> NoReturn:
    # Python ignores these, which the binary would inherit.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    binary = str(Path(__file__).parent / "bin/headrace")
    os.execv(binary, [binary, *sys.argv[1:]])
