apiVersion: v1
kind: Namespace
metadata:
  name: spoons
  labels:
    app.kubernetes.io/part-of: spoons
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
