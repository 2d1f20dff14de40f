# An example for EKS, with the AWS Load Balancer Controller, MSK with IAM, and Connect behind a private authority.
image:
  repository: registry.example.com/patchbay

settings:
  url: https://patchbay.example.com
  keys: ['${PATCHBAY_KEY}']
  kafka:
    brokers: ['kafka-1.example.com:9098', 'kafka-2.example.com:9098']
    sasl: { mechanism: aws-msk-iam, region: eu-west-1 }
  clusters:
    prod:
      url: https://connect.example.com:8083
      tls: { ca: /etc/patchbay/connect/ca.crt }
      review: true
  auth:
    oidc: { issuer: 'https://sso.example.com', clientId: patchbay, clientSecret: '${OIDC_SECRET}' }
    admins: [kafka-admins]
    reviewers: [platform]
  teams:
    payments: { groups: [payments], topicPrefixes: [payments.] }

secretEnv:
  PATCHBAY_KEY: { name: patchbay, key: key }
  OIDC_SECRET: { name: patchbay, key: oidc-secret }

extraVolumes:
  - { name: connect-tls, secret: { secretName: connect-ca } }
extraVolumeMounts:
  - { name: connect-tls, mountPath: /etc/patchbay/connect, readOnly: true }

serviceAccount:
  annotations:
    eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/patchbay

ingress:
  enabled: true
  className: alb
  annotations:
    alb.ingress.kubernetes.io/scheme: internal
    alb.ingress.kubernetes.io/target-type: ip
    alb.ingress.kubernetes.io/listen-ports: '[{"HTTP": 80}, {"HTTPS": 443}]'
    alb.ingress.kubernetes.io/ssl-redirect: '443'
    alb.ingress.kubernetes.io/healthcheck-path: /readyz
    alb.ingress.kubernetes.io/load-balancer-attributes: idle_timeout.timeout_seconds=120
    alb.ingress.kubernetes.io/target-group-attributes: deregistration_delay.timeout_seconds=30
    alb.ingress.kubernetes.io/actions.hidden: '{"type": "fixed-response", "fixedResponseConfig": {"contentType": "text/plain", "statusCode": "404"}}'
  # /metrics needs no sign-in, and names connectors and teams.
  extraPaths:
    - path: /metrics
      pathType: Prefix
      backend: { service: { name: hidden, port: { name: use-annotation } } }
