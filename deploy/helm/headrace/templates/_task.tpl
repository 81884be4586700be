{{/* The value of --cluster. */}}
{{- define "headrace.cluster" -}}
{{- $jobs := list -}}
{{- range $job, $settings := .Values.jobs -}}
  {{- $addresses := list -}}
  {{- range until (int $settings.replicas) -}}
    {{- $addresses = append $addresses (include "headrace.address" (list $ $job .)) -}}
  {{- end -}}
  {{- if $addresses -}}
    {{- $jobs = append $jobs (printf "%s=%s" $job (join "," $addresses)) -}}
  {{- end -}}
{{- end -}}
{{- join ";" $jobs -}}
{{- end -}}

{{/* Keeps Kubernetes from expanding $(NAME) in a user's text. */}}
{{- define "headrace.literal" -}}
{{- replace "$" "$$" . | toJson -}}
{{- end -}}

{{/* A task's container. Takes a dict of root, job and settings. */}}
{{- define "headrace.container" -}}
{{- $values := .root.Values -}}
{{- $tag := $values.image.tag | default .root.Chart.AppVersion -}}
{{- $resources := .settings.resources | default dict -}}
{{- if .settings.gpus -}}
  {{- $tag = printf "%s-cuda" $tag -}}
  {{- $resources = merge (dict "limits" (dict "nvidia.com/gpu" (int .settings.gpus))) $resources -}}
{{- end -}}
name: headrace
image: {{ printf "%s:%s" $values.image.repository $tag | quote }}
imagePullPolicy: {{ $values.image.pullPolicy }}
command: [headrace, serve]
args:
  - {{ printf "--cluster=%s" (include "headrace.cluster" .root) | quote }}
  - --job={{ .job }}
  - --task=$(TASK_INDEX)
  - --listen=0.0.0.0:{{ int $values.port }}
  {{- if $values.httpPort }}
  - --http=0.0.0.0:{{ int $values.httpPort }}
  {{- end }}
  - --log-format={{ $values.logFormat }}
  - --drain-time={{ int $values.drainSeconds }}
  - {{ include "headrace.literal" (printf "--file-root=%s" $values.fileRoot) }}
  {{- if $values.tls.enabled }}
  - --tls-cert=$(HEADRACE_TLS_CERT)
  - --tls-key=$(HEADRACE_TLS_KEY)
  - --tls-client-ca=$(HEADRACE_TLS_CA)
  - --tls-server-name=$(HEADRACE_TLS_SERVER_NAME)
  {{- else }}
  - --insecure
  {{- end }}
  {{- range .settings.extraArgs }}
  - {{ include "headrace.literal" . }}
  {{- end }}
env:
  - name: TASK_INDEX
    valueFrom:
      fieldRef:
        fieldPath: metadata.labels['apps.kubernetes.io/pod-index']
  {{- /* For the probes, and for `kubectl exec POD -- headrace status`. */}}
  - name: HEADRACE_TARGET
    value: {{ include "headrace.scheme" .root }}://127.0.0.1:{{ int $values.port }}
  {{- if $values.tls.enabled }}
  - {name: HEADRACE_TLS_CERT, value: /etc/headrace/tls/tls.crt}
  - {name: HEADRACE_TLS_KEY, value: /etc/headrace/tls/tls.key}
  - {name: HEADRACE_TLS_CA, value: /etc/headrace/tls/ca.crt}
  - {name: HEADRACE_TLS_SERVER_NAME, value: {{ include "headrace.serverName" .root | quote }}}
  {{- end }}
ports:
  - {name: grpc, containerPort: {{ int $values.port }}}
  {{- if $values.httpPort }}
  - {name: status, containerPort: {{ int $values.httpPort }}}
  {{- end }}
{{- /* The kubelet's own HTTP and gRPC probes cannot show a client certificate. */}}
startupProbe:
  exec: {command: [headrace, health]}
  periodSeconds: 2
  timeoutSeconds: 5
  failureThreshold: 60
readinessProbe:
  exec: {command: [headrace, health]}
  periodSeconds: 10
  timeoutSeconds: 5
{{- /* Patient, because a restart loses the task's variables. */}}
livenessProbe:
  exec: {command: [headrace, health]}
  periodSeconds: 20
  timeoutSeconds: 10
  failureThreshold: 6
resources: {{ toJson $resources }}
securityContext:
  readOnlyRootFilesystem: true
  allowPrivilegeEscalation: false
  capabilities: {drop: [ALL]}
terminationMessagePolicy: FallbackToLogsOnError
volumeMounts:
  {{- if $values.tls.enabled }}
  - {name: tls, mountPath: /etc/headrace/tls, readOnly: true}
  {{- end }}
  {{- if $values.checkpoints.enabled }}
  - {name: checkpoints, mountPath: /checkpoints}
  {{- end }}
  {{- range .settings.volumeMounts }}
  - {{ toJson . }}
  {{- end }}
{{- end -}}
