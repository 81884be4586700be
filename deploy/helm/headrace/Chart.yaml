apiVersion: v2
name: headrace
description: A cluster of Headrace tasks, which run TensorFlow graphs for remote sessions
type: application
version: 0.1.0
appVersion: 0.1.0
# A task learns its index from the label apps.kubernetes.io/pod-index.
kubeVersion: ">=1.28.0-0"
