{{- if .Values.ingress.enabled }}
{{- if contains "${" .Values.settings.url }}
{{- fail "The Ingress takes its host from settings.url, so write that address out." }}
{{- end }}
{{- $host := (urlParse .Values.settings.url).hostname }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ include "patchbay.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "patchbay.labels" . | nindent 4 }}
  {{- with .Values.ingress.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecretName }}
  tls:
    - { hosts: [{{ quote $host }}], secretName: {{ quote . }} }
  {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          {{- with .Values.ingress.extraPaths }}{{ toYaml . | nindent 10 }}{{ end }}
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "patchbay.name" . }}
                port: { name: http }
{{- end }}
