apiVersion: v1
kind: Service
metadata:
  name: {{ include "patchbay.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "patchbay.labels" . | nindent 4 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "patchbay.selector" . | nindent 4 }}
    app.kubernetes.io/component: web
  ports:
    - { name: http, port: {{ .Values.service.port }}, targetPort: http }
