# `web` finds game pods through the cluster's DNS, whose answers can be 30 s old. So a new pod must
# be in those answers before an old one goes, and an old one must serve until it is out of them.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: game
spec:
  minReadySeconds: 35
  template:
    spec:
      terminationGracePeriodSeconds: 60
      containers:
        - name: main
          lifecycle:
            preStop:
              sleep:
                seconds: 35
