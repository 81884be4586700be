{{- if and .Values.checkpoints.enabled (not .Values.checkpoints.existingClaim) }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ include "headrace.claim" . }}
  labels:
    {{- include "headrace.labels" . | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
spec:
  accessModes: [{{ .Values.checkpoints.accessMode }}]
  {{- with .Values.checkpoints.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests:
      storage: {{ .Values.checkpoints.size | quote }}
{{- end }}
