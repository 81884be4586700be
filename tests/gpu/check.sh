#!/bin/sh
# The bundle's one command: runs the GPU tests and then the benchmark.
# Exits with 0 if the tests pass, 1 if they fail, and 77 if there is no GPU to run them on.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# cuBLAS and cuDNN are the host's: from a toolkit, or else from the packages that PyTorch brings.
wheels=$(python3 -c 'import glob, nvidia
print(":".join(f for root in nvidia.__path__ for f in glob.glob(root + "/*/lib")))' 2>/dev/null) || true
libraries=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}${CUDA_HOME:-/usr/local/cuda}/lib64${wheels:+:$wheels}

run() {
  program=$1
  shift
  LD_LIBRARY_PATH=$libraries HEADRACE_BINARY=$here/bin/headrace "$here/bin/$program" "$@"
}

status=0
run gpu_test || status=$?
case $status in
  0) ;;
  77)
    echo "SKIPPED: no GPU can be used, for the reason that the server gives above"
    exit 77
    ;;
  *)
    echo "FAILED: the GPU tests"
    exit 1
    ;;
esac

run gpu_bench "$@" >"$scratch/headrace"
run cuda_bench >"$scratch/references" || echo "There is no reference from bare CUDA"
python3 "$here/torch_bench.py" >>"$scratch/references" 2>"$scratch/errors" ||
  echo "There is no reference from PyTorch: $(tail -n 1 "$scratch/errors")"

# A speed is the reference's time over Headrace's.
awk 'BEGIN { printf "%-16s %12s %12s %7s %6s\n", "row", "headrace_ms", "reference_ms", "speed", "goal" }
  FILENAME ~ /references$/ { reference[$1] = $2; next }
  {
    goal = $1 == "product" ? 0.95 : $1 ~ /load$/ ? 0.8 : $1 ~ /_1$/ ? 1.5 : 1
    if (!($1 in reference)) { printf "%-16s %12.3f %12s %7s %6.2f\n", $1, $2, "-", "-", goal; next }
    speed = reference[$1] / $2
    printf "%-16s %12.3f %12.3f %7.2f %6.2f %s\n", $1, $2, reference[$1], speed, goal,
      (speed >= goal ? "met" : "MISSED")
  }' "$scratch/references" "$scratch/headrace"
echo "PASSED: the GPU tests"
