image:
  # Required. No image is published: build deploy/Dockerfile and push it to your own registry.
  repository: ''
  # The chart's appVersion if empty. A digest wins over the tag.
  tag: ''
  digest: ''
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Required. The settings file, as in docs/install.md. It goes into a ConfigMap, so write each secret as ${NAME}.
settings: {}

# Where each ${NAME} comes from, as `NAME: { name: a-secret, key: its-key }`. The chart creates no Secret.
secretEnv: {}
# Secrets all of whose keys become variables.
envFromSecrets: []
# Variables that are not secret, as `NAME: value`.
env: {}

# For both web and worker: TLS files and token files.
extraVolumes: []
extraVolumeMounts: []

serviceAccount:
  create: true
  # The release's full name if empty.
  name: ''
  # For IRSA: eks.amazonaws.com/role-arn
  annotations: {}

web:
  replicas: 2
  # With settings.kafka.transactions false, this must be Recreate, and replicas 1.
  strategy: RollingUpdate
  # How long a pod that is ending goes on answering, while the load balancer takes it out.
  drainSeconds: 20
  # Keep it above the load balancer's idle timeout, or a request can meet a closing connection and get a 502.
  keepAliveSeconds: 125
  # Sized for 10,000 connectors and 100,000 events: see docs/internals/performance.md.
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    limits: { memory: 1Gi }
  disruptionBudget: { enabled: true, maxUnavailable: 1 }

worker:
  # One leads, and the others stand by.
  replicas: 2
  # Sized for 10,000 connectors.
  resources:
    requests: { cpu: 100m, memory: 448Mi }
    limits: { memory: 768Mi }
  disruptionBudget: { enabled: true, maxUnavailable: 1 }

# How long a pod may take to read its topics before it is restarted.
startupSeconds: 600

service:
  type: ClusterIP
  port: 80
  annotations: {}

# Its host is the one in settings.url.
ingress:
  enabled: false
  className: ''
  annotations: {}
  # For a controller that takes its certificate from a Secret. An ALB does not.
  tlsSecretName: ''
  # Paths that come before Patchbay's own.
  extraPaths: []

# Each half's pods are spread over these node labels, where the scheduler can.
spread:
  topologyKeys: [topology.kubernetes.io/zone, kubernetes.io/hostname]
  whenUnsatisfiable: ScheduleAnyway

podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ''

podSecurityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
  seccompProfile: { type: RuntimeDefault }
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
