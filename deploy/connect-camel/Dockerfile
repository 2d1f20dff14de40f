# Kafka Connect with Camel's Kamelet plugins. docs/kubernetes.md says how to use it, and that it has never been built.
#   docker build -t connect-camel --build-arg KAMELETS="timer-source http-sink" deploy/connect-camel

ARG KAFKA_VERSION=4.3.1

FROM maven:3-eclipse-temurin-17 AS plugins
# The release that lib/catalog/kamelets.json describes.
ARG CAMEL_VERSION=4.18.0
ARG KAMELETS="timer-source log-sink http-source http-sink salesforce-source salesforce-create-sink salesforce-update-sink salesforce-delete-sink salesforce-composite-upsert-sink"
# Each plugin has a folder, and so a class loader, of its own.
RUN set -eu; for kamelet in $KAMELETS; do \
    mvn --batch-mode --strict-checksums org.apache.maven.plugins:maven-dependency-plugin:3.8.1:unpack \
      -Dartifact="org.apache.camel.kafkaconnector:camel-$kamelet-kafka-connector:$CAMEL_VERSION:tar.gz:package" \
      -DoutputDirectory="/plugins/$kamelet"; \
  done

FROM apache/kafka:${KAFKA_VERSION}
COPY --from=plugins /plugins /opt/kafka/plugins
EXPOSE 8083
# Mount your worker.properties here, with plugin.path=/opt/kafka/plugins.
CMD ["/opt/kafka/bin/connect-distributed.sh", "/etc/connect/worker.properties"]
