#!/usr/bin/env bash
# add-management.sh FOLDER
# Adds camel-management, and what it needs, to an unpacked Camel plugin. Without it, a source deletes or moves an item
# before Kafka has its record, whatever its config says.
set -euo pipefail

plugin=${1:?Name the folder of one plugin.}
engine=$(find "$plugin" -name 'camel-core-engine-*.jar')
if [ ! -f "$engine" ]; then
  echo "$plugin must hold exactly one camel-core-engine JAR. Name the folder of one unpacked Camel plugin." >&2
  exit 1
fi

# Camel's JARs work only with others of their own release.
jars=$(cd "$(dirname "$engine")" && pwd)
version=$(basename "$engine" .jar)
version=${version#camel-core-engine-}

for name in camel-management camel-management-api camel-bean camel-log camel-xml-io camel-xml-io-util; do
  [ -f "$jars/$name-$version.jar" ] ||
    mvn --batch-mode --quiet --strict-checksums org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \
      -Dartifact="org.apache.camel:$name:$version" -DoutputDirectory="$jars"
done
