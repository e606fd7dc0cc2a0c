# every-workload.yaml and every-service.yaml add to this Deployment.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: scores
spec:
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels:
      app.kubernetes.io/name: scores
  template:
    metadata:
      labels:
        app.kubernetes.io/name: scores
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: scores
      containers:
        - name: main
          image: spoons-services:local
          command: [spoons, scores]
          resources:
            requests: { cpu: 250m, memory: 160Mi }
            limits: { memory: 384Mi }
          ports:
            - { name: http, containerPort: 8080 }
            - { name: grpc, containerPort: 50052 }
---
apiVersion: v1
kind: Service
metadata:
  name: scores
spec:
  selector:
    app.kubernetes.io/name: scores
  ports:
    - { name: http, port: 8080, targetPort: http }
    - { name: grpc, port: 50052, targetPort: grpc }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: scores
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: scores
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: scores
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: scores }
  minReplicas: 2
  maxReplicas: 3
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: AverageValue, averageValue: 500m }
