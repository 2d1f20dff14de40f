# Build from the repository's root: docker build -f deploy/Dockerfile .
# The last stage is Patchbay itself. The `identity` and `connect` stages are for docker-compose.yml only.

FROM node:24-bookworm-slim AS source
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
COPY scripts/prepare.js scripts/
RUN npm ci --include=dev --no-audit --no-fund
COPY . .

FROM source AS build
RUN npm run build

FROM source AS identity
RUN install -d -o node -g node /settings
USER node
CMD ["node", "--import", "tsx", "deploy/compose-identity.ts"]

FROM source AS jars
RUN apt-get update && apt-get install -y --no-install-recommends default-jre-headless maven
RUN node --import tsx deploy/copy-jars.ts /opt/connect

FROM eclipse-temurin:17-jre AS connect
WORKDIR /opt/connect
COPY --from=jars /opt/connect .
COPY deploy/connect/ ./
RUN mkdir /secrets
USER nobody
CMD ["java", "-Xmx768m", "-Dlog4j2.configurationFile=log4j2.properties", "-cp", "libs/*", \
  "org.apache.kafka.connect.cli.ConnectDistributed", "worker.properties"]

FROM node:24-bookworm-slim AS patchbay
WORKDIR /opt/patchbay
COPY --from=build /source/package.json /source/NOTICE ./
COPY --from=build /source/dist dist
RUN install -d -o node -g node /settings && ln -s /opt/patchbay/dist/cli.js /usr/local/bin/patchbay
# The base image's user `node`, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 3000
ENTRYPOINT ["node", "dist/cli.js"]
CMD ["serve", "--config", "/settings/patchbay.yaml", "--port", "3000"]
