#!/usr/bin/env bash
# fetch-plugins.sh FOLDER VERSION KAMELET...
# Unpacks Camel Kafka Connector's plugin for each Kamelet into a folder, and so a class loader, of its own.
set -euo pipefail

folder=${1:?Name the folder for the plugins.}
version=${2:?Name the release of Camel Kafka Connector.}
shift 2

for kamelet in "$@"; do
  target=$folder/$kamelet
  # Connect takes Camel's generic connectors from the folder whose path sorts last. Only they have Salesforce's client
  # credentials, and an upsert that reports a refused record.
  if [[ $kamelet == salesforce-* ]]; then target=$folder/zz-$kamelet; fi
  mvn --batch-mode --strict-checksums org.apache.maven.plugins:maven-dependency-plugin:3.8.1:unpack \
    -Dartifact="org.apache.camel.kafkaconnector:camel-$kamelet-kafka-connector:$version:tar.gz:package" \
    -DoutputDirectory="$target"
  if [[ $kamelet == *-source ]]; then bash "$(dirname "$0")/add-management.sh" "$target"; fi
done
