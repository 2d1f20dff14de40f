{{- $_ := include "patchbay.check" . -}}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "patchbay.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "patchbay.labels" . | nindent 4 }}
data:
  patchbay.yaml: {{ printf "%s\n" (include "patchbay.settings" .) | toYaml | indent 2 | trimPrefix "  " }}
