groups:
  - name: lanner
    rules:
      - alert: LannerDown
        # Only a cluster's leader is up, so for a cluster write: max(up{job="lanner"}) == 0
        expr: up{job="lanner"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer."
          description: "Read the server's log, and try /health."

      - alert: LannerMemberDown
        expr: lanner_cluster_member_up == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The cluster's member {{ $labels.member }} does not follow its leader."
          description: "'lanner cluster status' says why. Without a majority of its members, the cluster stops."

      - alert: LannerDiskFull
        expr: lanner_disk_full == 1
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} refuses sends, because its disk is full."
          description: "Free some space, or receive or purge messages."

      - alert: LannerDiskLow
        expr: lanner_disk_low == 1 and lanner_disk_full == 0
        labels: {severity: warning}
        annotations:
          summary: "The disk of {{ $labels.instance }} is nearly full."
          description: "Free some space. 'lanner status' shows what the queues and journals hold."

      - alert: LannerNearQuota
        expr: lanner_stored_bytes / lanner_quota_bytes > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has used {{ $value | humanizePercentage }} of its quota."
          description: "Find the largest queue with lanner queue list."

      - alert: LannerQueueNearQuota
        expr: lanner_queue_bytes / lanner_queue_quota_bytes > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.queue }} has used {{ $value | humanizePercentage }} of its quota."
          description: "Add consumers, or raise the quota."

      - alert: LannerQueueStuck
        expr: lanner_queue_oldest_age_seconds{queue!~"system[$];.*"} > 900 and lanner_queue_paused == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A message has been in {{ $labels.queue }} for {{ $value | humanizeDuration }}."
          description: "lanner queue show says what holds it up."

      - alert: LannerQueuePaused
        expr: lanner_queue_paused == 1 and lanner_queue_messages > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.queue }} has been paused for an hour."
          description: "Resume it, if that was forgotten."

      - alert: LannerPoisonMessages
        expr: lanner_queue_poisoned_messages > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.queue }} has {{ $value }} poison messages."
          description: "Peek at its ;poison subqueue, fix the cause, and retry them."

      - alert: LannerNewDeadLetters
        expr: lanner_dead_letters > min_over_time(lanner_dead_letters[15m])
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has new dead letters."
          description: "Each dead letter carries its reason."

      - alert: LannerBranchInDoubt
        expr: lanner_branches_oldest_age_seconds > 600
        labels: {severity: critical}
        annotations:
          summary: "An XA branch has been in doubt for {{ $value | humanizeDuration }}."
          description: "Start its coordinator, or see lanner tx list."

      - alert: LannerPeerUnreachable
        expr: lanner_peer_connected == 0 and lanner_peer_messages > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Messages wait for the peer {{ $labels.peer }}, whose link is down."
          description: "lanner peer list shows the last error."

      - alert: LannerOutgoingStuck
        expr: lanner_outgoing_oldest_age_seconds > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A message for {{ $labels.destination }} has waited for {{ $value | humanizeDuration }}."
          description: "lanner outgoing list shows why."

      - alert: LannerTriggerInert
        expr: lanner_trigger_enabled == 1 and lanner_trigger_running == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The trigger {{ $labels.trigger }} is not watching its queue."
          description: "The explorer and the log say why."

      - alert: LannerTriggerFailing
        expr: increase(lanner_trigger_failed_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "Actions of the trigger {{ $labels.trigger }} fail."
          description: "The explorer and the log have the last error."
