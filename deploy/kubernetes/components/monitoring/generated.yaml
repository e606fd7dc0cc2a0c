# Generated from deploy/monitoring/ by `make generate`.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: spoons
spec:
  groups:
    - name: spoons
      rules:
        - alert: SpoonsGameDown
          expr: absent(spoons_game_matches)
          for: 2m
          labels: { severity: critical }
          annotations:
            summary: No game replica is reporting, so nobody can play.
        # Each window holds several scrapes, even at Prometheus's default of one a minute.
        - alert: SpoonsMatchesUnsaved
          expr: spoons_game_matches_waiting_to_save > 0 and increase(spoons_game_saves_failed_total[3m]) > 0
          for: 1m
          labels: { severity: critical }
          annotations:
            summary: Matches cannot be saved. Do not restart the game until Postgres is back.
        - alert: SpoonsResultsStuck
          expr: max(spoons_game_outbox_age_seconds) > 120
          for: 1m
          labels: { severity: warning }
          annotations:
            summary: Results are not reaching the score service, so points show as pending.
        - alert: SpoonsResultsRefused
          expr: max(spoons_game_results_refused) > 0
          for: 1m
          labels: { severity: warning }
          annotations:
            summary: The score service has refused results, so they are on no board.
        - alert: SpoonsBotsLate
          expr: histogram_quantile(0.99, rate(spoons_game_scheduler_lateness_seconds_bucket[5m])) > 0.05
          for: 5m
          labels: { severity: warning }
          annotations:
            summary: A game replica is short of CPU, and players can feel it.
        - alert: SpoonsGameErrors
          expr: |
            sum by (operation) (rate(spoons_game_request_seconds_count{status=~"UNKNOWN|UNAVAILABLE|DATA_LOSS"}[5m]))
              / sum by (operation) (rate(spoons_game_request_seconds_count[5m])) > 0.05
          for: 5m
          labels: { severity: warning }
          annotations:
            summary: More than 5% of one kind of game call are failing.
        - alert: SpoonsScoresErrors
          expr: |
            sum(rate(spoons_scores_request_seconds_count{status=~"5..|UNKNOWN|UNAVAILABLE"}[5m]))
              / sum(rate(spoons_scores_request_seconds_count[5m])) > 0.05
          for: 5m
          labels: { severity: warning }
          annotations:
            summary: More than 5% of the score service's requests are failing.
        - alert: SpoonsBackupFailed
          expr: |
            max(spoons_game_last_backup_timestamp_seconds{outcome="failed"})
              > max(spoons_game_last_backup_timestamp_seconds{outcome="succeeded"})
          for: 5m
          labels: { severity: warning }
          annotations:
            summary: The last backup failed. The earlier ones are kept.
        - alert: SpoonsBackupLate
          expr: |
            time() - (
              max(spoons_game_last_backup_timestamp_seconds{outcome="succeeded"} > 0)
                or max(spoons_game_backups_expected_timestamp_seconds > 0)
            ) > 26 * 3600
          for: 5m
          labels: { severity: warning }
          annotations:
            summary: No backup has succeeded for more than a day.
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: dashboard
  labels:
    grafana_dashboard: "1"
data:
  spoons.json: |
    {
      "uid": "spoons",
      "title": "Spoons",
      "schemaVersion": 39,
      "refresh": "30s",
      "time": {"from": "now-6h", "to": "now"},
      "templating": {"list": [{"name": "datasource", "label": "Prometheus", "type": "datasource", "query": "prometheus"}]},
      "panels": [
        {
          "id": 1,
          "type": "stat",
          "title": "Playing now",
          "description": "Open streams: people at a table, and onlookers.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "gridPos": {"x": 0, "y": 0, "w": 4, "h": 4},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0, "thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": null}]}}, "overrides": []},
          "targets": [
            {"refId": "A", "expr": "sum(spoons_game_streams)", "legendFormat": "", "instant": true}
          ]
        },
        {
          "id": 2,
          "type": "stat",
          "title": "Unsaved matches",
          "description": "A save takes milliseconds, so one that stays here is waiting for Postgres.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "gridPos": {"x": 4, "y": 0, "w": 4, "h": 4},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0, "thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": null}, {"color": "red", "value": 10}]}}, "overrides": []},
          "targets": [
            {"refId": "A", "expr": "sum(spoons_game_matches_waiting_to_save)", "legendFormat": "", "instant": true}
          ]
        },
        {
          "id": 3,
          "type": "stat",
          "title": "Oldest undelivered result",
          "description": "Its points show as pending meanwhile.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "gridPos": {"x": 8, "y": 0, "w": 4, "h": 4},
          "fieldConfig": {"defaults": {"unit": "s", "min": 0, "thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": null}, {"color": "red", "value": 120}]}}, "overrides": []},
          "targets": [
            {"refId": "A", "expr": "max(spoons_game_outbox_age_seconds)", "legendFormat": "", "instant": true}
          ]
        },
        {
          "id": 4,
          "type": "stat",
          "title": "Refused results",
          "description": "They are on no board. The game's log has the reason.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "gridPos": {"x": 12, "y": 0, "w": 4, "h": 4},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0, "thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": null}, {"color": "red", "value": 1}]}}, "overrides": []},
          "targets": [
            {"refId": "A", "expr": "max(spoons_game_results_refused)", "legendFormat": "", "instant": true}
          ]
        },
        {
          "id": 5,
          "type": "stat",
          "title": "Since the last good backup",
          "description": "Only the shipped backup reports here.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "gridPos": {"x": 16, "y": 0, "w": 4, "h": 4},
          "fieldConfig": {"defaults": {"unit": "s", "min": 0, "noValue": "Never", "thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": null}, {"color": "red", "value": 93600}]}}, "overrides": []},
          "targets": [
            {"refId": "A", "expr": "time() - max(spoons_game_last_backup_timestamp_seconds{outcome=\"succeeded\"} > 0)", "legendFormat": "", "instant": true}
          ]
        },
        {
          "id": 6,
          "type": "stat",
          "title": "Last backup",
          "description": "How the last try ended.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "gridPos": {"x": 20, "y": 0, "w": 4, "h": 4},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0, "noValue": "Never", "mappings": [{"type": "value", "options": {"0": {"text": "Succeeded"}, "1": {"text": "Failed"}}}], "thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": null}, {"color": "red", "value": 1}]}}, "overrides": []},
          "targets": [
            {"refId": "A", "expr": "max(spoons_game_last_backup_timestamp_seconds > 0) > bool max(spoons_game_last_backup_timestamp_seconds{outcome=\"succeeded\"})", "legendFormat": "", "instant": true}
          ]
        },
        {
          "id": 7,
          "type": "timeseries",
          "title": "Who is playing",
          "description": "Matches include paused ones that are still in memory. Far fewer sockets than streams means that a proxy blocks WebSockets.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "gridPos": {"x": 0, "y": 4, "w": 12, "h": 8},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0}, "overrides": []},
          "targets": [
            {"refId": "A", "expr": "sum(spoons_game_streams)", "legendFormat": "streams"},
            {"refId": "B", "expr": "sum(spoons_game_matches)", "legendFormat": "matches"},
            {"refId": "C", "expr": "sum(spoons_game_sockets)", "legendFormat": "sockets"}
          ]
        },
        {
          "id": 8,
          "type": "timeseries",
          "title": "Load of each game replica",
          "description": "By default, a replica starts no match above 75%.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "gridPos": {"x": 12, "y": 4, "w": 12, "h": 8},
          "fieldConfig": {"defaults": {"unit": "percent", "min": 0}, "overrides": []},
          "targets": [
            {"refId": "A", "expr": "spoons_game_load_percent", "legendFormat": "{{instance}}"}
          ]
        },
        {
          "id": 9,
          "type": "timeseries",
          "title": "How late the bots are (p99)",
          "description": "Players feel more than 50 ms.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "gridPos": {"x": 0, "y": 12, "w": 12, "h": 8},
          "fieldConfig": {"defaults": {"unit": "s", "min": 0}, "overrides": []},
          "targets": [
            {"refId": "A", "expr": "histogram_quantile(0.99, rate(spoons_game_scheduler_lateness_seconds_bucket[$__rate_interval]))", "legendFormat": "{{instance}}"}
          ]
        },
        {
          "id": 10,
          "type": "timeseries",
          "title": "Time to answer (p99)",
          "description": "Inside the services, without the network.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "gridPos": {"x": 12, "y": 12, "w": 12, "h": 8},
          "fieldConfig": {"defaults": {"unit": "s", "min": 0}, "overrides": []},
          "targets": [
            {"refId": "A", "expr": "histogram_quantile(0.99, sum by (le) (rate(spoons_game_request_seconds_bucket[$__rate_interval])))", "legendFormat": "game"},
            {"refId": "B", "expr": "histogram_quantile(0.99, sum by (le) (rate(spoons_scores_request_seconds_bucket{operation!~\".*/feed/?\"}[$__rate_interval])))", "legendFormat": "scores"}
          ]
        },
        {
          "id": 11,
          "type": "timeseries",
          "title": "Errors",
          "description": "Failures of the services. A refusal of bad input is not one.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "gridPos": {"x": 0, "y": 20, "w": 12, "h": 8},
          "fieldConfig": {"defaults": {"unit": "reqps", "min": 0}, "overrides": []},
          "targets": [
            {"refId": "A", "expr": "sum(rate(spoons_game_request_seconds_count{status=~\"UNKNOWN|UNAVAILABLE|DATA_LOSS\"}[$__rate_interval])) or 0 * sum(rate(spoons_game_request_seconds_count[$__rate_interval]))", "legendFormat": "game calls"},
            {"refId": "B", "expr": "sum(rate(spoons_scores_request_seconds_count{status=~\"5..|UNKNOWN|UNAVAILABLE\"}[$__rate_interval])) or 0 * sum(rate(spoons_scores_request_seconds_count[$__rate_interval]))", "legendFormat": "score requests"},
            {"refId": "C", "expr": "sum(rate(spoons_game_saves_failed_total[$__rate_interval]))", "legendFormat": "saves"}
          ]
        },
        {
          "id": 12,
          "type": "timeseries",
          "title": "Calls turned away",
          "description": "By a limit, or by a replica that is full.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "gridPos": {"x": 12, "y": 20, "w": 12, "h": 8},
          "fieldConfig": {"defaults": {"unit": "reqps", "min": 0}, "overrides": []},
          "targets": [
            {"refId": "A", "expr": "sum(rate(spoons_game_request_seconds_count{status=~\"RESOURCE_EXHAUSTED\"}[$__rate_interval])) or 0 * sum(rate(spoons_game_request_seconds_count[$__rate_interval]))", "legendFormat": "game calls"},
            {"refId": "B", "expr": "sum(rate(spoons_scores_request_seconds_count{status=~\"429\"}[$__rate_interval])) or 0 * sum(rate(spoons_scores_request_seconds_count[$__rate_interval]))", "legendFormat": "score requests"}
          ]
        },
        {
          "id": 13,
          "type": "timeseries",
          "title": "Tournaments",
          "description": "One that is watched on two replicas counts twice.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "gridPos": {"x": 0, "y": 28, "w": 12, "h": 8},
          "fieldConfig": {"defaults": {"min": 0}, "overrides": []},
          "targets": [
            {"refId": "A", "expr": "sum by (stage) (spoons_game_tournaments{stage!=\"closed\"})", "legendFormat": "{{stage}}"}
          ]
        },
        {
          "id": 14,
          "type": "timeseries",
          "title": "People in tournaments",
          "description": "Entrants and walls with a stream open.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "gridPos": {"x": 12, "y": 28, "w": 12, "h": 8},
          "fieldConfig": {"defaults": {"min": 0}, "overrides": []},
          "targets": [
            {"refId": "A", "expr": "sum(spoons_game_tournament_watchers)", "legendFormat": "watching"}
          ]
        }
      ]
    }
