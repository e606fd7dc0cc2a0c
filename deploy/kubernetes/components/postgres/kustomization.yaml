# One Postgres on a volume, with no replica and no backups. It is for trying Spoons out.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - postgres.yaml
  - network.yaml
