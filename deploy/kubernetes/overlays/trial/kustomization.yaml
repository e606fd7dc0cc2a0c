# Everything, Postgres included, from the images that `make images` builds.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: spoons
resources:
  - ../../base
components:
  - ../../components/postgres
# Small enough for a laptop.
patches:
  - target:
      kind: HorizontalPodAutoscaler
      name: web|scores
    patch: '[{ "op": "replace", "path": "/spec/minReplicas", "value": 1 }]'
  - target:
      kind: Deployment
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/resources/requests/cpu
        value: 100m
