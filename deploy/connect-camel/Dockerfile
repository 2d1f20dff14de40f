# Kafka Connect with Camel's Kamelet plugins. docs/install.md says how to use it, and that it has never been built.
#   docker build -t connect-camel --build-arg KAMELETS="timer-source http-sink" deploy/connect-camel

ARG KAFKA_VERSION=4.3.1

FROM maven:3-eclipse-temurin-17 AS plugins
# The release that lib/domain/catalog/camel/kamelets.json describes.
ARG CAMEL_VERSION=4.18.0
# The Kamelets of the curated cards.
ARG KAMELETS="\
  aws-s3-sink aws-s3-source aws-sqs-sink aws-sqs-source \
  google-bigquery-sink google-calendar-source google-functions-sink google-mail-source \
  google-pubsub-sink google-pubsub-source google-sheets-sink google-sheets-source \
  google-storage-sink google-storage-source \
  http-sink http-source log-sink postgresql-sink postgresql-source \
  salesforce-composite-upsert-sink salesforce-create-sink salesforce-delete-sink salesforce-source \
  salesforce-update-sink sftp-sink sftp-source timer-source"
COPY fetch-plugins.sh add-management.sh /recipe/
RUN bash /recipe/fetch-plugins.sh /plugins "$CAMEL_VERSION" $KAMELETS

FROM apache/kafka:${KAFKA_VERSION} AS kafka

# Apache's image is Alpine, where the native TLS library of gRPC, which Google's plugins use, crashes the JVM.
FROM eclipse-temurin:17-jre-jammy
RUN useradd --uid 1000 --create-home connect
COPY --from=kafka /opt/kafka /opt/kafka
COPY --from=plugins /plugins /opt/kafka/plugins
ENV LOG_DIR=/tmp/kafka-logs
# By number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 8083
# Mount your worker.properties here, with plugin.path=/opt/kafka/plugins.
CMD ["/opt/kafka/bin/connect-distributed.sh", "/etc/connect/worker.properties"]
