import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { freePort } from '@/e2e/support/ports'
import { answersOk, startChild } from '@/lib/entry/demo/child'
import { cacheDir } from '@/lib/entry/demo/jars'
import { javaCommand, requireMaven } from '@/lib/entry/demo/tools'
import { run } from './keycloak-server'

const VERSION = '2.3.1.Final'
const UNPACK_GOAL = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:unpack'

/** The registry's folder in the cache. It appears by a rename, so it is complete. */
async function resolveApicurio() {
  const home = join(cacheDir(), `apicurio-${VERSION}`)
  if (existsSync(home)) return home
  await requireMaven()
  await mkdir(cacheDir(), { recursive: true })
  const cwd = await mkdtemp(join(cacheDir(), 'partial-'))
  try {
    const artifact = `-Dartifact=io.apicurio:apicurio-registry-app:${VERSION}:tar.gz:all`
    await run('mvn', ['--batch-mode', '--quiet', UNPACK_GOAL, artifact, '-DoutputDirectory=app'], { cwd })
    await rename(join(cwd, 'app'), home)
    return home
  } finally {
    await rm(cwd, { recursive: true, force: true })
  }
}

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
