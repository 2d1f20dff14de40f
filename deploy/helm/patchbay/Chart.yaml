apiVersion: v2
name: patchbay
description: Self-service for Kafka Connect, with a compacted Kafka topic as the only store
type: application
version: 0.1.0
appVersion: 0.1.0
