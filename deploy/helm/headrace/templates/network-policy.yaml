{{- if .Values.networkPolicy.enabled }}
{{- $tasks := dict "podSelector" (dict "matchLabels" (include "headrace.selector" . | fromYaml)) }}
{{- $label := printf "%s-client" (include "headrace.name" .) }}
{{- $clients := dict "podSelector" (dict "matchLabels" (dict $label "true")) }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "headrace.name" . | quote }}
  labels:
    {{- include "headrace.labels" . | nindent 4 }}
spec:
  podSelector: {{ toJson $tasks.podSelector }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: {{ int .Values.port }}}]
      from: {{ concat (list $tasks $clients) (.Values.networkPolicy.clients | default list) | toJson }}
    {{- if .Values.httpPort }}
    - ports: [{port: {{ int .Values.httpPort }}}]
      from: {{ concat (list $clients) (.Values.networkPolicy.monitors | default list) | toJson }}
    {{- end }}
  egress:
    - ports: [{port: {{ int .Values.port }}}]
      to: [{{ toJson $tasks }}]
    # Clusters run their DNS in different places, some of them outside any pod.
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
{{- end }}
