# The demo's stack in containers: `docker compose up --build`, then http://127.0.0.1:3000. See docs/getting-started.md.
# Its OpenID provider lets anyone in, so every port is published on loopback only.
name: patchbay

x-patchbay: &patchbay
  build: { context: ., dockerfile: deploy/Dockerfile, target: patchbay }
  volumes: ['settings:/settings:ro']
  depends_on:
    kafka: { condition: service_healthy }
    identity: { condition: service_healthy }
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/readyz').then((answer) => process.exit(answer.ok ? 0 : 1))"]
    interval: 5s
    start_period: 60s

services:
  kafka:
    image: apache/kafka:4.3.1
    ports: ['127.0.0.1:9092:9092']
    volumes: ['kafka:/var/lib/kafka/data']
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: CONTAINERS
      KAFKA_LISTENERS: HOST://:9092,CONTAINERS://:19092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,CONTAINERS://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,CONTAINERS:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, 'kafka:19092']
      interval: 10s
      timeout: 20s
      start_period: 60s

  connect:
    build: { context: ., dockerfile: deploy/Dockerfile, target: connect }
    ports: ['127.0.0.1:8083:8083']
    environment: { NO_GCE_CHECK: 'true', AWS_EC2_METADATA_DISABLED: 'true' }
    depends_on:
      kafka: { condition: service_healthy }

  identity:
    build: { context: ., dockerfile: deploy/Dockerfile, target: identity }
    init: true
    # Port 3000 is web's, which shares this network.
    ports: ['127.0.0.1:4000:4000', '127.0.0.1:3000:3000']
    volumes: ['settings:/settings']
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4000/jwks').then((answer) => process.exit(answer.ok ? 0 : 1))"]
      interval: 5s
      start_period: 30s

  web:
    <<: *patchbay
    command: [serve, --config, /settings/patchbay.yaml, --port, '3000', --only, web]
    # The browser and the server must reach the provider at the same address.
    network_mode: service:identity

  worker:
    <<: *patchbay
    command: [serve, --config, /settings/patchbay.yaml, --port, '3000', --only, worker]

volumes:
  kafka:
  settings:
