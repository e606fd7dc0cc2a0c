# every-workload.yaml and every-service.yaml add to this Deployment.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: game
spec:
  # Replicas do not forward to each other, so two would take matches from one another.
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: game
  template:
    metadata:
      labels:
        app.kubernetes.io/name: game
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: game
      containers:
        - name: main
          image: spoons-services:local
          command: [spoons, game]
          # No CPU limit: throttling would make the bots late.
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            limits: { memory: 512Mi }
          ports:
            - { name: http, containerPort: 8080 }
---
apiVersion: v1
kind: Service
metadata:
  name: game
spec:
  selector:
    app.kubernetes.io/name: game
  ports:
    - { name: http, port: 8080, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: game
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: game
