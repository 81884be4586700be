{{- if not (include "headrace.cluster" .) }}
{{- fail "No job has any replicas" }}
{{- end }}
{{- if eq (int .Values.port) (int .Values.httpPort) }}
{{- fail "port and httpPort must differ" }}
{{- end }}
{{- range $job, $own := .Values.jobs }}
{{- if $own.replicas }}
{{- $settings := mergeOverwrite (deepCopy $.Values.defaults) $own }}
{{- $name := include "headrace.jobName" (list $ $job) }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels:
    {{- include "headrace.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $job | quote }}
spec:
  clusterIP: None
  # A task's name must resolve while it starts and while it drains.
  publishNotReadyAddresses: true
  selector:
    {{- include "headrace.selector" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $job | quote }}
  ports:
    - {name: grpc, port: {{ int $.Values.port }}}
    {{- if $.Values.httpPort }}
    - {name: status, port: {{ int $.Values.httpPort }}}
    {{- end }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels:
    {{- include "headrace.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $job | quote }}
spec:
  serviceName: {{ $name }}
  replicas: {{ int $own.replicas }}
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      {{- include "headrace.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $job | quote }}
  template:
    metadata:
      labels:
        {{- include "headrace.labels" $ | nindent 8 }}
        app.kubernetes.io/component: {{ $job | quote }}
      annotations: {{ toJson $settings.podAnnotations }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ add $.Values.drainSeconds 10 }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      imagePullSecrets:
        {{- range $.Values.image.pullSecrets }}
        - name: {{ quote . }}
        {{- end }}
      nodeSelector: {{ toJson $settings.nodeSelector }}
      tolerations: {{ toJson $settings.tolerations }}
      affinity: {{ toJson $settings.affinity }}
      containers:
        - {{ include "headrace.container" (dict "root" $ "job" $job "settings" $settings) | indent 10 | trim }}
      volumes:
        {{- if $.Values.tls.enabled }}
        - name: tls
          secret:
            secretName: {{ include "headrace.tlsSecret" $ | quote }}
            defaultMode: 0440
        {{- end }}
        {{- if $.Values.checkpoints.enabled }}
        - name: checkpoints
          persistentVolumeClaim:
            claimName: {{ include "headrace.claim" $ | quote }}
        {{- end }}
        {{- range $settings.volumes }}
        - {{ toJson . }}
        {{- end }}
{{- end }}
{{- end }}
