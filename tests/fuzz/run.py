"""Builds and runs the fuzzers, under ASan and UBSan. Run it by ./dev fuzz."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
NAMES = sorted(path.name.removesuffix("_fuzzer.cc") for path in HERE.glob("*_fuzzer.cc"))
# The ops are fuzzed a few at a time, so that each gets its share and a finding stops only a few.
OP_PARTS = 40
LIBFUZZER_FLAGS = [
    *("-timeout=10", "-rss_limit_mb=2048", "-max_len=16384", "-report_slow_units=5"),
    *("-close_fd_mask=1", "-print_final_stats=1", "-verbosity=0", "-reload=0"),
    "-detect_leaks=0",  # After each input. The check at the end remains.
]
# The fuzzers' operator new uses malloc, and UBSan must abort for libFuzzer to save the input.
SANITIZERS = {
    "ASAN_OPTIONS": "alloc_dealloc_mismatch=0:allocator_may_return_null=1:malloc_context_size=2"
    ":detect_stack_use_after_return=0:quarantine_size_mb=32",
    "UBSAN_OPTIONS": "abort_on_error=1:print_stacktrace=1",
}
CAUSE = re.compile(r"^.*(?:runtime error|ERROR): .*$", re.MULTILINE)


def command_of(name: str) -> list[str]:
    return [str(Path("bazel-bin/tests/fuzz", name).resolve()), *LIBFUZZER_FLAGS]


def fuzz(name: str, label: str, seconds: int, settings: dict[str, str]) -> bool:
    """Runs a fuzzer in its folder, prints the outcome, and returns whether it found nothing."""
    folder = Path(os.environ["HEADRACE_CACHE"], "fuzz", label).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    flags = [f"-max_total_time={seconds}", f"-artifact_prefix={folder}/", str(folder / "corpus")]
    with (folder / "log").open("wb") as log:
        environment = os.environ | SANITIZERS | settings
        result = subprocess.run(
            command_of(name) + flags, cwd=folder, env=environment, stderr=log, check=False
        )
    text = (folder / "log").read_text(errors="replace")
    if result.returncode == 0:
        runs = int(re.findall(r"number_of_executed_units: (\d+)", text)[-1])
        print(f"{label}: nothing found in {runs:,} runs", flush=True)
    else:
        print(f"{label}: see {folder / 'log'}", *CAUSE.findall(text)[:1], sep="\n  ", flush=True)
    return result.returncode == 0


def replay(name: str, finding: Path) -> bool:
    command = [*command_of(name), str(finding)]
    environment = os.environ | SANITIZERS
    return subprocess.run(command, cwd=finding.parent, env=environment, check=False).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)}")
    parser.add_argument("--seconds", type=int, default=120, help="for each fuzzer (%(default)s)")
    parser.add_argument("--replay", type=Path, metavar="FILE", help="run one saved input again")
    args = parser.parse_args()
    names = args.names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no fuzzer named {min(unknown)}: choose from {', '.join(NAMES)}")
    if args.seconds < 1:
        parser.error("--seconds must be at least 1")
    if args.replay and len(names) != 1:
        parser.error("--replay needs the name of one fuzzer")

    targets = [f"//tests/fuzz:{name}" for name in names]
    if subprocess.run(
        ["./dev", "bazel", "build", "--config=fuzz", *targets], check=False
    ).returncode:
        return 1
    if args.replay:
        return 0 if replay(names[0], args.replay.resolve()) else 1
    results = [fuzz(name, name, args.seconds, {}) for name in names if name != "ops"]
    for part in range(OP_PARTS if "ops" in names else 0):
        settings = {"HEADRACE_FUZZ_PART": f"{part}/{OP_PARTS}", "LSAN_OPTIONS": "detect_leaks=0"}
        results.append(fuzz("ops", f"ops-{part}", max(args.seconds // OP_PARTS, 1), settings))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
