{{/* The kubelet's probes come from outside the pod, so it listens there whatever the url is. */}}
{{- define "patchbay.settings" -}}
{{- merge (deepCopy .Values.settings) (dict "listen" "0.0.0.0") | toYaml -}}
{{- end -}}

{{/* Not empty when writes are unfenced, and two web processes could undo each other's. */}}
{{- define "patchbay.plainWrites" -}}
{{- if eq (toString .Values.settings.kafka.transactions) "false" }}true{{ end -}}
{{- end -}}

{{/* Walks `value`, which lies at `path`, and fails at a secret that is written out. */}}
{{- define "patchbay.refuseLiterals" -}}
{{- $path := .path -}}
{{- if or (kindIs "map" .value) (kindIs "slice" .value) -}}
  {{- range $key, $value := .value -}}
    {{- include "patchbay.refuseLiterals" (dict "path" (printf "%s.%v" $path $key) "value" $value) -}}
  {{- end -}}
{{- else if .value -}}
  {{- $secret := `^keys\.|\.(password|passphrase|clientSecret|token|secret|keystore\.key)$|^notifications\.webhooks\.[^.]+\.url$` -}}
  {{- $jaas := and (hasSuffix ".sasl.jaas.config" $path) (regexMatch `(?i)password|secret` (toString .value)) -}}
  {{- if and (or $jaas (regexMatch $secret $path)) (not (regexMatch `\$\{[^}]+\}` (toString .value))) -}}
    {{- fail (printf "settings.%s is a secret, and would lie in a ConfigMap. Write ${NAME} there, and give NAME in secretEnv." $path) -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{- define "patchbay.check" -}}
{{- if include "patchbay.plainWrites" . -}}
  {{- if gt (int .Values.web.replicas) 1 -}}
    {{- fail "With settings.kafka.transactions false, only one web process may run. Set web.replicas to 1." -}}
  {{- end -}}
  {{- if ne .Values.web.strategy "Recreate" -}}
    {{- fail "With settings.kafka.transactions false, a rolling update would run two web processes at once. Set web.strategy to Recreate." -}}
  {{- end -}}
{{- end -}}

{{- range $key, $value := pick .Values.settings "keys" "kafka" "kafkaClusters" "clusters" "auth" "notifications" -}}
  {{- include "patchbay.refuseLiterals" (dict "path" $key "value" $value) -}}
{{- end -}}

{{/* The keys of a whole Secret cannot be seen from here. `$${NAME}` is no variable. */}}
{{- if not .Values.envFromSecrets -}}
  {{- range regexFindAll `\$?\$\{[A-Za-z_]\w*\}` (toJson .Values.settings) -1 -}}
    {{- $name := trimAll "${}" . -}}
    {{- if not (or (hasPrefix "$$" .) (hasKey $.Values.secretEnv $name) (hasKey $.Values.env $name)) -}}
      {{- fail (printf "The settings use ${%s}, which neither secretEnv nor env gives." $name) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end -}}
