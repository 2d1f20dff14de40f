{{/* Short enough for "-worker" to follow within a name's 63 characters. */}}
{{- define "patchbay.name" -}}
{{- ternary .Release.Name (printf "%s-patchbay" .Release.Name) (contains "patchbay" .Release.Name) | trunc 56 | trimSuffix "-" -}}
{{- end -}}

{{- define "patchbay.serviceAccount" -}}
{{- .Values.serviceAccount.name | default (ternary (include "patchbay.name" .) "default" .Values.serviceAccount.create) -}}
{{- end -}}

{{- define "patchbay.selector" -}}
app.kubernetes.io/name: patchbay
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "patchbay.labels" -}}
{{ include "patchbay.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end -}}

{{- define "patchbay.image" -}}
{{- with .Values.image -}}
{{- .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ .tag | default $.Chart.AppVersion }}{{ end -}}
{{- end -}}
{{- end -}}
