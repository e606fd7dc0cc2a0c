# What game and scores have in common: migration, settings, the database's CA and probes.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      # Not a Job, whose template cannot be changed, and which new pods would not wait for.
      initContainers:
        - name: migrate
          image: spoons-services:local
          command: [spoons, migrate]
          envFrom:
            - configMapRef:
                name: settings
          env:
            - name: SPOONS_DATABASE_URL
              valueFrom:
                secretKeyRef: { name: spoons, key: database-url }
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { memory: 256Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: database-ca, mountPath: /etc/database-ca, readOnly: true }
      containers:
        - name: main
          envFrom:
            - configMapRef:
                name: settings
          env:
            - name: SPOONS_DATABASE_URL
              valueFrom:
                secretKeyRef: { name: spoons, key: database-url }
            - name: SPOONS_SERVICE_TOKEN
              valueFrom:
                secretKeyRef: { name: spoons, key: service-token }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 3
            timeoutSeconds: 3
          volumeMounts:
            - { name: database-ca, mountPath: /etc/database-ca, readOnly: true }
      volumes:
        - name: database-ca
          configMap: { name: database-ca, optional: true }
