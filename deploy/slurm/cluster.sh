#!/usr/bin/env bash
# Starts three workers and a parameter server with mutual TLS, runs a command, and stops them.
#
#   sbatch [--nodes=N] deploy/slurm/cluster.sh [--proxy] COMMAND...
#
# The command finds worker 0 in HEADRACE_TARGET. TensorFlow's own client has no TLS and needs
# --proxy, which the other users of the first node can reach too. All nodes must have `headrace`
# on PATH and share the working folder, outside which graphs can reach no file.
#
#SBATCH --job-name=headrace
#SBATCH --ntasks=4
set -euo pipefail

# The tasks add up to --ntasks. The first runs on the same node as this script.
tasks=worker=3,ps=1
# Keeps jobs that share a node apart, and below the ports that Linux hands out.
port=$((20000 + SLURM_JOB_ID % 190 * 64))

use_proxy=false
if [[ ${1:-} == --proxy ]]; then
  use_proxy=true
  shift
fi
: "${1:?name the command to run}"

secrets=$(mktemp -d "$PWD/.headrace-XXXXXX")
proxy=
stop() {
  scancel --signal=TERM "$SLURM_JOB_ID" || true # Reaches the tasks, and not this script.
  [[ -z $proxy ]] || kill "$proxy" || true
  wait
  rm -rf "$secrets"
}
trap stop EXIT

# One certificate, for this job alone, is the authority and the identity of every task and client.
export HEADRACE_TLS_CA=$secrets/tls.crt HEADRACE_TLS_CERT=$secrets/tls.crt
export HEADRACE_TLS_KEY=$secrets/tls.key HEADRACE_TLS_SERVER_NAME=headrace
openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -days 365 -subj /CN=headrace \
  -addext subjectAltName=DNS:headrace -out "$HEADRACE_TLS_CERT" -keyout "$HEADRACE_TLS_KEY"

# srun does not inherit --cpus-per-task from sbatch in every release of Slurm.
srun --label --kill-on-bad-exit --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" \
  headrace serve --slurm "$tasks" --slurm-port "$port" --file-root "$PWD" \
  --tls-cert "$HEADRACE_TLS_CERT" --tls-key "$HEADRACE_TLS_KEY" \
  --tls-client-ca "$HEADRACE_TLS_CA" --tls-server-name "$HEADRACE_TLS_SERVER_NAME" &
step=$!

export HEADRACE_TARGET=grpcs://$SLURMD_NODENAME:$port
until headrace health "$HEADRACE_TARGET" &>/dev/null; do
  kill -0 "$step" 2>/dev/null || exit 1 # srun has said why.
  sleep 0.2
done

if $use_proxy; then
  exec {output}< <(exec headrace proxy "$HEADRACE_TARGET" --listen 127.0.0.1:0)
  proxy=$!
  read -r -u "$output" HEADRACE_TARGET
fi
"$@"
