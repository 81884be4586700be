# A parameter server and two workers on one machine: see docs/deployment.md.
#
# The tasks have no TLS, so the workers' ports are published on loopback only. Like any server on
# loopback, they are open to every user of this machine.
name: headrace

x-task: &task
  image: ${HEADRACE_IMAGE:-headrace:0.1.0}
  pull_policy: never
  command:
    - serve
    - --cluster=ps=ps-0:2222;worker=worker-0:2222,worker-1:2222
    - --listen=0.0.0.0:2222
    - --file-root=/checkpoints
    - --insecure
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  cpus: ${HEADRACE_CPUS:-1}
  mem_limit: ${HEADRACE_MEMORY:-1g}
  restart: unless-stopped
  volumes: ["checkpoints:/checkpoints"]

services:
  ps-0:
    <<: *task
    environment:
      TF_CONFIG: '{"task": {"type": "ps", "index": 0}}'
  worker-0:
    <<: *task
    environment:
      TF_CONFIG: '{"task": {"type": "worker", "index": 0}}'
    ports: ["127.0.0.1:2222:2222"]
  worker-1:
    <<: *task
    environment:
      TF_CONFIG: '{"task": {"type": "worker", "index": 1}}'
    ports: ["127.0.0.1:2223:2222"]

volumes:
  checkpoints:
