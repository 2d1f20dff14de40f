{{- range $half := list "web" "worker" }}
{{- with $ }}
{{- $own := get .Values $half }}
{{- /* With plain writes, a pod that lingered after an eviction would overlap with its replacement. */}}
{{- $drain := ternary 0 (int $own.drainSeconds) (not (empty (include "patchbay.plainWrites" .))) }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "patchbay.name" . }}-{{ $half }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "patchbay.labels" . | nindent 4 }}
    app.kubernetes.io/component: {{ $half }}
spec:
  replicas: {{ $own.replicas }}
  progressDeadlineSeconds: {{ add .Values.startupSeconds 300 }}
  strategy:
    {{- if eq (toString $own.strategy) "Recreate" }}
    type: Recreate
    {{- else }}
    type: RollingUpdate
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
    {{- end }}
  selector:
    matchLabels:
      {{- include "patchbay.selector" . | nindent 6 }}
      app.kubernetes.io/component: {{ $half }}
  template:
    metadata:
      labels:
        {{- include "patchbay.labels" . | nindent 8 }}
        app.kubernetes.io/component: {{ $half }}
        {{- with .Values.podLabels }}{{ toYaml . | nindent 8 }}{{ end }}
      annotations:
        checksum/settings: {{ include "patchbay.settings" . | sha256sum | quote }}
        {{- with .Values.podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      serviceAccountName: {{ include "patchbay.serviceAccount" . }}
      # Patchbay never calls Kubernetes. IRSA and Pod Identity mount tokens of their own.
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ add $drain 10 }}
      securityContext: {{- toYaml .Values.podSecurityContext | nindent 8 }}
      {{- range $key := list "imagePullSecrets" "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- with get $.Values $key }}
      {{ $key }}: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
      {{- with .Values.spread.topologyKeys }}
      topologySpreadConstraints:
        {{- range . }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: {{ $.Values.spread.whenUnsatisfiable }}
          labelSelector:
            matchLabels:
              {{- include "patchbay.selector" $ | nindent 14 }}
              app.kubernetes.io/component: {{ $half }}
        {{- end }}
      {{- end }}
      containers:
        - name: {{ $half }}
          image: {{ include "patchbay.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: [serve, --config, /settings/patchbay.yaml, --port, '3000', --only, {{ $half }}]
          ports:
            - { name: http, containerPort: 3000 }
          env:
            {{- with $own.keepAliveSeconds }}
            - { name: KEEP_ALIVE_TIMEOUT, value: {{ mul . 1000 | quote }} }
            {{- end }}
            {{- range $name, $value := .Values.env }}
            - { name: {{ quote $name }}, value: {{ quote $value }} }
            {{- end }}
            {{- range $name, $source := .Values.secretEnv }}
            - name: {{ quote $name }}
              valueFrom:
                secretKeyRef: {{ toJson $source }}
            {{- end }}
          {{- with .Values.envFromSecrets }}
          envFrom:
            {{- range . }}
            - secretRef: { name: {{ quote . }} }
            {{- end }}
          {{- end }}
          startupProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: {{ div .Values.startupSeconds 2 }}
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          {{- if $drain }}
          lifecycle:
            preStop:
              exec: { command: [sleep, {{ quote $drain }}] }
          {{- end }}
          resources: {{- toYaml $own.resources | nindent 12 }}
          securityContext: {{- toYaml .Values.securityContext | nindent 12 }}
          volumeMounts:
            - { name: settings, mountPath: /settings, readOnly: true }
            - { name: tmp, mountPath: /tmp }
            {{- with .Values.extraVolumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - name: settings
          configMap: { name: {{ include "patchbay.name" . }} }
        - name: tmp
          emptyDir: { sizeLimit: 1Gi }
        {{- with .Values.extraVolumes }}{{ toYaml . | nindent 8 }}{{ end }}
{{- end }}
{{- end }}
