# Postgres's and PgBouncer's usual ports, at any address. Add your provider's port if it differs,
# and narrow the rule with `to: [ipBlock: ...]` if its addresses are fixed.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-database
spec:
  podSelector:
    matchExpressions:
      - { key: app.kubernetes.io/name, operator: In, values: [game, scores] }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 5432 }, { port: 6432 }]
