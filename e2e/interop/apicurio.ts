import { join } from 'node:path'
import { freePort } from '@/e2e/support/ports'
import { cachedFolder } from '@/lib/entry/demo/cache'
import { answersOk, startChild } from '@/lib/entry/demo/child'
import { javaCommand, requireMaven } from '@/lib/entry/demo/tools'
import { run } from './keycloak-server'

const VERSION = '2.3.1.Final'
const UNPACK_GOAL = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:unpack'

/** The registry's folder in the cache. */
const resolveApicurio = () =>
  cachedFolder(`apicurio-${VERSION}`, async (cwd) => {
    await requireMaven()
    const artifact = `-Dartifact=io.apicurio:apicurio-registry-app:${VERSION}:tar.gz:all`
    await run('mvn', ['--batch-mode', '--quiet', UNPACK_GOAL, artifact, '-DoutputDirectory=app'], { cwd })
    return join(cwd, 'app')
  })

/** A real Apicurio Registry on loopback, in memory. `url` is its Confluent-compatible API. Await its `ready()`. */
export async function startApicurio(jvmFlags: string[], log: string) {
  const [home, port] = [await resolveApicurio(), await freePort()]
  const child = startChild({
    name: 'Apicurio Registry',
    command: javaCommand(),
    args: [
      ...['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-Xmx384m', ...jvmFlags],
      ...['-Dquarkus.http.host=127.0.0.1', '-jar', join(home, `apicurio-registry-app-${VERSION}-runner.jar`)],
    ],
    env: { HTTP_PORT: String(port) },
    log,
  })
  const url = `http://127.0.0.1:${port}/apis/ccompat/v6`
  return { url, ready: () => child.waitUntil(() => answersOk(`${url}/subjects`)), stop: () => child.stop() }
}
