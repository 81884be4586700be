image:
  # Where you have pushed the image of `./dev image`.
  repository: headrace
  # The default is the chart's appVersion. Jobs with GPUs add `-cuda` to it.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

# Each job has `replicas`, may have `gpus` for each task, and may override anything in `defaults`.
# A job with no replicas is left out.
jobs:
  ps:
    replicas: 1
  worker:
    replicas: 2

defaults:
  # A task sizes its threads and its memory limit from these limits.
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {cpu: 2, memory: 4Gi}
  # Further flags of `headrace serve`, passed as they are written.
  extraArgs: []
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  # For training data. Mount it below fileRoot.
  volumes: []
  volumeMounts: []

port: 2222
# Metrics and the status page, behind the same TLS as `port`. 0 turns them off.
httpPort: 8080
# text or json.
logFormat: text
# How long a task that is told to stop lets its running steps finish.
drainSeconds: 20
# Graphs can reach no file outside this folder, and so not the task's key.
fileRoot: /checkpoints

tls:
  # Mutual TLS. Without it, whoever reaches a task can run graphs on it.
  enabled: true
  # A Secret with tls.crt, tls.key and ca.crt, good for both servers and clients. Without one, the
  # chart makes an authority and two certificates, and keeps them across upgrades.
  existingSecret: ""
  # A DNS name in the certificate of existingSecret. The chart's own has `headrace`.
  serverName: headrace
  # Of the chart's own certificates.
  validDays: 3650

# Admits the release's tasks, and pods of its namespace that have the label NAME-client=true. The
# tasks may reach only each other and DNS.
networkPolicy:
  enabled: true
  # Further NetworkPolicy peers that may reach `port`.
  clients: []
  # Further peers that may reach httpPort, such as Prometheus.
  monitors: []

# One volume, at /checkpoints on every task. The chart's own claim outlives the release.
checkpoints:
  enabled: true
  existingClaim: ""
  storageClass: ""
  # ReadWriteOnce will do if all pods are on one node.
  accessMode: ReadWriteMany
  size: 10Gi

# NAME, which starts the name of every object. The default is the release's name.
fullnameOverride: ""
clusterDomain: cluster.local
