apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: spoons
spec:
  rules:
    - matches:
        - path: { type: Exact, value: /spoons.game.v1.GameService/Watch }
      # A stream lasts as long as its match. Zero turns the Gateway's own limit off.
      timeouts:
        request: 0s
      backendRefs:
        - { name: web, port: 8080 }
    - matches:
        - path: { type: PathPrefix, value: / }
      timeouts:
        request: 15s
      backendRefs:
        - { name: web, port: 8080 }
