# A Gateway API route to `web`. The overlay names the Gateway and the host.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - route.yaml
