{{- if and .Values.tls.enabled (not .Values.tls.existingSecret) }}
{{- $tasks := include "headrace.tlsSecret" . }}
{{- $client := printf "%s-client" (include "headrace.name" .) }}
{{- $secrets := dict }}
{{- range list $tasks $client }}
  {{- $_ := set $secrets . (lookup "v1" "Secret" $.Release.Namespace .).data }}
{{- end }}
{{- /* The authority's key is not kept, so the two can only be made together. */}}
{{- if not (and (get $secrets $tasks) (get $secrets $client)) }}
  {{- $days := int .Values.tls.validDays }}
  {{- $ca := genCA "Headrace authority" $days }}
  {{- $names := list (include "headrace.serverName" .) "localhost" }}
  {{- $made := dict $tasks (genSignedCert "Headrace task" (list "127.0.0.1") $names $days $ca) }}
  {{- $_ := set $made $client (genSignedCert "Headrace client" nil nil $days $ca) }}
  {{- range $name, $identity := $made }}
    {{- $_ := set $secrets $name (dict "ca.crt" (b64enc $ca.Cert) "tls.crt" (b64enc $identity.Cert) "tls.key" (b64enc $identity.Key)) }}
  {{- end }}
{{- end }}
{{- range $name, $data := $secrets }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels:
    {{- include "headrace.labels" $ | nindent 4 }}
type: kubernetes.io/tls
data: {{ toJson $data }}
{{- end }}
{{- end }}
