# Sample Prometheus rules. docs/runbook.md has an entry for each.
# They assume one installation, scraped as the job "patchbay". Replicas that report the same fact are folded into one alert.
groups:
  - name: patchbay
    rules:
      - alert: PatchbayDown
        expr: absent(up{job="patchbay"} == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No Patchbay process answers. Connectors keep running, unwatched.

      - alert: PatchbayNotReady
        expr: up{job="patchbay"} == 1 unless on (job, instance) patchbay_leader
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} has started, and has not read its topics from Kafka.'

      - alert: PatchbayKafkaUnreachable
        expr: max by (instance) (patchbay_kafka_silence_seconds) > 30
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: Kafka does not answer {{ $labels.instance }}.

      - alert: PatchbayNoWorker
        expr: min by (cluster) (patchbay_heartbeat_age_seconds) > 30 unless on () min(patchbay_kafka_silence_seconds) > 30
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: No worker reconciles {{ $labels.cluster }}.

      - alert: PatchbayConnectUnreachable
        expr: max by (cluster) (patchbay_cluster_condition{condition="connect-unreachable"}) == 1
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Kafka Connect on {{ $labels.cluster }} does not answer, or fails its health check.

      - alert: PatchbayClusterHalted
        expr: max by (cluster) (patchbay_cluster_condition{condition="halted"}) == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: Kafka Connect on {{ $labels.cluster }} reports another Kafka cluster than before.

      - alert: PatchbayTopicMissing
        expr: max by (check, subject) (patchbay_incident{check=~"exists"}) == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.subject }} is missing.'

      - alert: PatchbayTopicUnsafe
        expr: max by (check, subject) (patchbay_incident{check=~"cleanup-policy|partitions"}) == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.subject }} fails the check {{ $labels.check }}, and can lose records or their order.'

      - alert: PatchbayKeyMissing
        expr: max by (check, subject) (patchbay_incident{check=~"sealed|signed"}) == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.subject }} has records of a key that the settings lack.'

      - alert: PatchbaySettingsIncomplete
        expr: max by (check, subject) (patchbay_incident{check=~"unknown-cluster|unknown-team"}) == 1
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.subject }} has connectors, and is not in the settings.'

      - alert: PatchbayConnectorContested
        expr: max by (check, subject) (patchbay_incident{check=~"contested"}) == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.subject }} has connectors that something else keeps overwriting.'

      - alert: PatchbayConnectErrors
        expr: sum by (cluster) (rate(patchbay_connect_errors_total{kind=~"unreachable|retry"}[5m])) > 0.1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Calls to Kafka Connect on {{ $labels.cluster }} keep failing.

      - alert: PatchbaySlowApply
        expr: histogram_quantile(0.9, sum by (cluster, le) (rate(patchbay_apply_duration_seconds_bucket[10m]))) > 30
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Changes on {{ $labels.cluster }} take over 30 s to reach Kafka Connect.

      - alert: PatchbayReplayBehind
        expr: max by (instance, topic) (patchbay_replay_lag_records) > 1000
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} is behind on {{ $labels.topic }}.'

      - alert: PatchbayWebhookFailing
        expr: >-
          sum by (webhook) (increase(patchbay_webhook_failures_total[10m])) > 0
          unless sum by (webhook) (increase(patchbay_webhook_deliveries_total[10m])) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: The webhook {{ $labels.webhook }} takes no notifications.

      - alert: PatchbayTokenExpiring
        expr: min by (token) (patchbay_token_expiry_seconds) < 14 * 86400
        labels: { severity: warning }
        annotations:
          summary: The service token {{ $labels.token }} expires within 14 days, or has expired.

      - alert: PatchbayReviewsWaiting
        expr: max by (cluster) (patchbay_open_requests) > 0
        for: 1d
        labels: { severity: info }
        annotations:
          summary: '{{ $labels.cluster }} has had open requests for a day.'

  - name: patchbay-connectors
    rules:
      - alert: PatchbayConnectorFailed
        # The window bridges the moments in which a restarted task runs.
        expr: max by (cluster, connector, team) (max_over_time(patchbay_connector_health{health=~"failed|degraded"}[2m])) == 1
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.connector }} on {{ $labels.cluster }} has failed, in whole or in part.'

      - alert: PatchbayConnectorNotSynced
        expr: max by (cluster, connector, team, sync) (patchbay_connector_sync{sync!~"synced|unmanaged"}) == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.connector }} on {{ $labels.cluster }} is {{ $labels.sync }}.'

      - alert: PatchbaySinkLagging
        expr: max by (cluster, connector, team) (patchbay_sink_lag_records) > 100000
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.connector }} on {{ $labels.cluster }} is {{ $value | humanize }} records behind.'

      - alert: PatchbayDeadLetters
        expr: max by (cluster, connector, team) (patchbay_sink_dead_letters) > 0
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.connector }} on {{ $labels.cluster }} has {{ $value }} dead letters that are not dealt with.'

      - alert: PatchbayRecordsNotMoving
        # The worker has already waited for each warning's grace period.
        expr: max by (cluster, connector, team, warning) (patchbay_connector_warning{warning=~"stalled|never-written|quiet|missing-tables"}) == 1
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.connector }} on {{ $labels.cluster }} runs, with the warning {{ $labels.warning }}.'

      - alert: PatchbayOutsideTopics
        expr: max by (cluster, connector, team) (patchbay_connector_warning{warning=~"outside-topics"}) == 1
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.connector }} on {{ $labels.cluster }} has written outside the topics of its team.'
