import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { ServiceDefinition } from '@grpc/grpc-js'
import protoLoader from '@grpc/proto-loader'

/** The build copies the few files that Pub/Sub needs beside the bundle. From source, they are in Google's package. */
function protoDir(): string {
  const bundled = join(dirname(fileURLToPath(import.meta.url)), 'protos')
  if (existsSync(bundled)) return bundled
  return dirname(createRequire(import.meta.url).resolve('google-proto-files/package.json'))
}

/** Pub/Sub's gRPC services, from Google's own definitions. */
export function pubSubServices() {
  const options = { includeDirs: [protoDir()], defaults: true }
  const definition = protoLoader.loadSync('google/pubsub/v1/pubsub.proto', options)
  const service = (name: string) => definition[`google.pubsub.v1.${name}`] as ServiceDefinition
  return { publisher: service('Publisher'), subscriber: service('Subscriber') }
}
