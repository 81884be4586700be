{{/* Starts the name of every object, and so must suit a Service. */}}
{{- define "headrace.name" -}}
{{- $name := .Values.fullnameOverride | default .Release.Name -}}
{{- if not (regexMatch "^[a-z][-a-z0-9]*$" $name) -}}
{{- fail (printf "The name %q must start with a letter and have no dots: set fullnameOverride" $name) -}}
{{- end -}}
{{- $name -}}
{{- end -}}

{{/* Of a job's StatefulSet and Service. Takes a list of the root and the job. */}}
{{- define "headrace.jobName" -}}
{{- $name := printf "%s-%s" (include "headrace.name" (first .)) (last . | replace "_" "-") -}}
{{- if gt (len $name) 52 -}}
{{- fail (printf "The name %q is longer than the 52 characters that a StatefulSet allows: set fullnameOverride" $name) -}}
{{- end -}}
{{- $name -}}
{{- end -}}

{{/* HOST:PORT. Takes a list of the root, the job and the task's index. */}}
{{- define "headrace.address" -}}
{{- $root := first . -}}
{{- $name := include "headrace.jobName" (initial .) -}}
{{- printf "%s-%d.%s.%s.svc.%s:%d" $name (last .) $name $root.Release.Namespace $root.Values.clusterDomain (int $root.Values.port) -}}
{{- end -}}

{{- define "headrace.tlsSecret" -}}
{{- .Values.tls.existingSecret | default (printf "%s-tls" (include "headrace.name" .)) -}}
{{- end -}}

{{/* All tasks show one certificate, with this name in it, so it need not change with the jobs. */}}
{{- define "headrace.serverName" -}}
{{- ternary "headrace" .Values.tls.serverName (empty .Values.tls.existingSecret) -}}
{{- end -}}

{{- define "headrace.claim" -}}
{{- .Values.checkpoints.existingClaim | default (printf "%s-checkpoints" (include "headrace.name" .)) -}}
{{- end -}}

{{- define "headrace.scheme" -}}
{{- ternary "grpcs" "grpc" .Values.tls.enabled -}}
{{- end -}}

{{- define "headrace.selector" -}}
app.kubernetes.io/name: headrace
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "headrace.labels" -}}
{{ include "headrace.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service | quote }}
{{- end -}}
