# A TFJob whose parameter servers are Headrace: see docs/deployment.md.
#
# The operator gives TF_CONFIG to the container named `tensorflow`, and `headrace serve` reads it.
# TensorFlow's server has no TLS, so each worker runs Headrace too, beside its training program.
#
# It needs a Secret `headrace-tls`, whose certificate has the DNS name `headrace`, and a
# ReadWriteMany claim `checkpoints`.
apiVersion: kubeflow.org/v1
kind: TFJob
metadata:
  name: fit-line
spec:
  runPolicy:
    cleanPodPolicy: Running # The parameter servers never end by themselves.
  tfReplicaSpecs:
    PS:
      replicas: 1
      restartPolicy: OnFailure
      template:
        spec:
          securityContext: &user
            runAsNonRoot: true
            runAsUser: 65532
            runAsGroup: 65532
            fsGroup: 65532
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: tensorflow
              image: headrace:0.1.0
              command:
                - headrace
                - serve
                - --listen=0.0.0.0:2222
                - --file-root=/checkpoints
                - --tls-cert=$(HEADRACE_TLS_CERT)
                - --tls-key=$(HEADRACE_TLS_KEY)
                - --tls-client-ca=$(HEADRACE_TLS_CA)
                - --tls-server-name=$(HEADRACE_TLS_SERVER_NAME)
              env: &env
                - {name: HEADRACE_TARGET, value: "grpcs://127.0.0.1:2222"}
                - {name: HEADRACE_TLS_CERT, value: /etc/headrace/tls/tls.crt}
                - {name: HEADRACE_TLS_KEY, value: /etc/headrace/tls/tls.key}
                - {name: HEADRACE_TLS_CA, value: /etc/headrace/tls/ca.crt}
                - {name: HEADRACE_TLS_SERVER_NAME, value: headrace}
              ports: &ports
                - {name: tfjob-port, containerPort: 2222}
              readinessProbe:
                exec: {command: [headrace, health]}
                timeoutSeconds: 5
              securityContext: &confined
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
              volumeMounts: &mounts
                - {name: tls, mountPath: /etc/headrace/tls, readOnly: true}
                - {name: checkpoints, mountPath: /checkpoints}
                - {name: scratch, mountPath: /tmp}
          volumes: &volumes
            - {name: tls, secret: {secretName: headrace-tls, defaultMode: 0440}}
            - {name: checkpoints, persistentVolumeClaim: {claimName: checkpoints}}
            - {name: scratch, emptyDir: {}}
    Worker:
      replicas: 2
      restartPolicy: OnFailure
      template:
        spec:
          securityContext: *user
          containers:
            - name: tensorflow
              # Yours: TensorFlow, Headrace's wheel, and train.py in /app.
              image: fit-line:latest
              # TensorFlow's client has no TLS, so it goes through a proxy on the pod's loopback.
              command:
                - sh
                - -c
                - |
                  headrace serve --listen=0.0.0.0:2222 --file-root=/checkpoints \
                    --tls-cert="$HEADRACE_TLS_CERT" --tls-key="$HEADRACE_TLS_KEY" \
                    --tls-client-ca="$HEADRACE_TLS_CA" \
                    --tls-server-name="$HEADRACE_TLS_SERVER_NAME" &
                  headrace proxy "$HEADRACE_TARGET" --listen=127.0.0.1:2223 &
                  exec python /app/train.py grpc://127.0.0.1:2223 /checkpoints/fit-line
              env: *env
              ports: *ports
              securityContext: *confined
              volumeMounts: *mounts
          volumes: *volumes
