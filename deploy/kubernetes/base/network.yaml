# Everything is denied but what is listed here. Each overlay adds the way to its database.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: only-dns
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    # To any address, since many clusters answer from a cache on the node.
    - ports:
        - { port: 53, protocol: UDP }
        - { port: 53, protocol: TCP }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: web
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: web }
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{ port: 8080 }]
  egress:
    - to:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: game }
        - podSelector:
            matchLabels: { app.kubernetes.io/name: scores }
      ports: [{ port: 8080 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: game
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: game }
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: web }
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: monitoring }
      ports: [{ port: 8080 }]
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: game }
      ports: [{ port: 50051 }]
  egress:
    - to:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: game }
      ports: [{ port: 50051 }]
    - to:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: scores }
      ports: [{ port: 50052 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: scores
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: scores }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: web }
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: monitoring }
      ports: [{ port: 8080 }]
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: game }
      ports: [{ port: 50052 }]
