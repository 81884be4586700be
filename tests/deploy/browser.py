"""A headless Chromium, for pages on the loopback interface."""

import subprocess
import tempfile
from pathlib import Path


def load(
    url: str,
    screenshot: Path | None = None,
    *,
    size: tuple[int, int] = (1280, 1000),
    settle_ms: int = 2000,
) -> str:
    """The page's DOM as HTML, once its scripts have run. `screenshot` names a PNG file to write.

    `settle_ms` is on the page's own clock, which stands still while a request is open and skips
    ahead to the next timer otherwise. So the result does not depend on the machine's load.
    """
    with tempfile.TemporaryDirectory(prefix="chromium-") as profile:
        command = [
            "chromium-headless-shell",
            "--no-sandbox",  # Its sandbox does not run as root.
            *("--disable-gpu", "--disable-dev-shm-usage", "--hide-scrollbars"),
            *("--no-proxy-server", "--disable-background-networking"),
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
            f"--user-data-dir={profile}",
            f"--window-size={size[0]},{size[1]}",
            f"--virtual-time-budget={settle_ms}",
            *([f"--screenshot={screenshot}"] if screenshot else []),
            *("--dump-dom", url),
        ]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout
