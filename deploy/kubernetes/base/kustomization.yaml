apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: spoons
labels:
  - pairs:
      app.kubernetes.io/part-of: spoons
    includeTemplates: true
resources:
  - namespace.yaml
  - web.yaml
  - game.yaml
  - scores.yaml
  - network.yaml
patches:
  - path: every-workload.yaml
    target:
      kind: Deployment
  - path: every-service.yaml
    target:
      kind: Deployment
      name: game|scores
# Its name carries a hash of its content, so a changed setting rolls the pods.
configMapGenerator:
  - name: settings
    literals:
      - SPOONS_HOST=0.0.0.0
      - SPOONS_LOG_FORMAT=json
      - SPOONS_SCORES=scores:50052
