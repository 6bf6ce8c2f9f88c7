groups:
  - name: fray
    rules:
      - alert: FrayNodeDown
        expr: up{job="fray"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer, or the scrape token has expired."

      - alert: FrayNodeLost
        # A dead node leaves DNS, so its `up` vanishes instead of turning 0. One that was drained was meant to go.
        expr: >-
          last_over_time(up{job="fray"}[15m]) unless up{job="fray"}
          unless on (instance) last_over_time(fray_draining[15m]) == 1
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is gone, and was not seen draining. Its battles have had to be resumed."

      - alert: FrayNodeRestarted
        # A supervisor brings a crashed node back too soon for the two rules above.
        expr: >-
          changes(process_start_time_seconds{job="fray"}[15m]) > 0
          unless on (instance) max_over_time(fray_draining[16m]) == 1
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has restarted, and was not seen draining. Its battles have had to be resumed."

      - alert: FrayNoCapacity
        # A node that has died also leaves DNS, so with none left there is no series to compare.
        expr: sum(fray_accepting_battles) == 0 or absent(fray_accepting_battles)
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "No node takes new battles. Add one."

      - alert: FrayTicksLate
        expr: rate(fray_late_ticks_total[5m]) / rate(fray_ticks_total[5m]) > 0.01
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "More than 1% of ticks on {{ $labels.instance }} are a whole tick late."

      - alert: FrayRefusingBattles
        expr: rate(fray_refusals_total{reason="overloaded"}[5m]) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Players are being refused for lack of room."

      - alert: FrayUnavailable
        # The window is shorter than the wait, so one refusal does not fire it.
        expr: increase(fray_refusals_total{reason="unavailable"}[2m]) > 0
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} keeps refusing players as unavailable: check Redis, the store and the account service's keys."

      - alert: FrayRedisDown
        expr: fray_redis_up == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} has lost Redis, so it cannot make matches."

      - alert: FrayStoreDown
        expr: fray_store_up == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} has lost the store; results wait in its spool."

      - alert: FrayResultsUnsaved
        expr: min_over_time(fray_unsaved_results[5m]) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has had unsaved results for five minutes."

      - alert: FraySpoolFilling
        expr: fray_spool_used_ratio > 0.5
        labels: { severity: critical }
        annotations:
          summary: "The spool of {{ $labels.instance }} is over half full; when it is full, the node takes no battle."

      - alert: FrayWebhookBehind
        # Every node reports the same store.
        expr: max(fray_webhook_oldest_seconds) > 600
        labels: { severity: critical }
        annotations:
          summary: "A result has waited over ten minutes for the webhook to take it. The log has the receiver's answer."

      - alert: FrayBattleErrors
        expr: increase(fray_battles_ended_total{reason="error"}[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "A battle ended with an error. The log has its id, for `fray replay`."

      - alert: FrayCascadesCut
        expr: increase(fray_engine_problems_total{kind="cascade"}[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "Triggers in the pack set each other off without end. The log says where."

      - alert: FrayBattlesOverBudget
        expr: increase(fray_engine_problems_total{kind="budget"}[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "A battle asked for more work than a tick allows. The log names the buff or skill."

      - alert: FrayPackRefused
        expr: increase(fray_pack_reloads_total{result="refused"}[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} refused a pack and serves the old one; it would not start on the new one."
