{{- range $half := list "web" "worker" }}
{{- $budget := (get $.Values $half).disruptionBudget }}
{{- if $budget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "patchbay.name" $ }}-{{ $half }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "patchbay.labels" $ | nindent 4 }}
spec:
  maxUnavailable: {{ $budget.maxUnavailable }}
  # A pod that is waiting for Kafka should not hold up a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "patchbay.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $half }}
{{- end }}
{{- end }}
