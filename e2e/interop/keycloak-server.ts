import { execFile } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { freePort } from '@/e2e/support/ports'
import { cacheDir, cachedFolder } from '@/lib/entry/demo/cache'
import { answersOk, startChild } from '@/lib/entry/demo/child'
import { javaCommand, requireJava, requireMaven } from '@/lib/entry/demo/tools'

const VERSION = '26.7.3'
const UNPACK_GOAL = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:unpack'
const QUICK_START = '-XX:TieredStopAtLevel=1'

/** Maven and Keycloak print their errors on standard output, which Node leaves out of its own message. */
export const run = (command: string, args: string[], options: { cwd: string; env?: NodeJS.ProcessEnv }) =>
  promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout?.slice(-2000)}`)
  })

/** Keycloak's folder in the cache, built for a database in memory. */
const resolveKeycloak = () =>
  cachedFolder(`keycloak-${VERSION}`, async (cwd) => {
    await requireMaven()
    console.log(`Downloading Keycloak ${VERSION} into ${cacheDir()} (first run only)`)
    const artifact = `-Dartifact=org.keycloak:keycloak-quarkus-dist:${VERSION}:tar.gz`
    await run('mvn', ['--batch-mode', '--quiet', UNPACK_GOAL, artifact, '-DoutputDirectory=.'], { cwd })
    const unpacked = join(cwd, `keycloak-${VERSION}`)
    const env = { ...process.env, JAVA_OPTS_APPEND: QUICK_START }
    await run(join(unpacked, 'bin/kc.sh'), ['build', '--db=dev-mem'], { cwd, env })
    return unpacked
  })

/** A real Keycloak on loopback, with only its master realm. It forgets everything when it stops. */
export async function startKeycloak(log: string) {
  await requireJava()
  const home = await resolveKeycloak()
  const port = await freePort()
  const url = `http://127.0.0.1:${port}`
  const admin = { username: 'admin', password: randomBytes(16).toString('hex') }
  // `kc.sh` would leave Java running if the tests were killed, so this starts Java as that script does.
  const child = startChild({
    name: 'Keycloak',
    command: javaCommand(),
    args: [
      ...[QUICK_START, '-XX:+UseSerialGC', '-Xmx512m', '-Djava.net.preferIPv4Stack=true'],
      ...['util', 'util.concurrent', 'security'].map((name) => `--add-opens=java.base/java.${name}=ALL-UNNAMED`),
      `-Dkc.home.dir=${home}`,
      `-Djboss.server.config.dir=${home}/conf`,
      '-Djava.util.logging.manager=org.jboss.logmanager.LogManager',
      '-Djava.util.concurrent.ForkJoinPool.common.threadFactory=io.quarkus.bootstrap.forkjoin.QuarkusForkJoinWorkerThreadFactory',
      ...['-jar', join(home, 'lib/quarkus-run.jar'), 'start', '--optimized'],
      ...['--http-enabled=true', '--http-host=127.0.0.1', `--http-port=${port}`, `--hostname=${url}`],
      // A local cache opens no port for a cluster. The management port opens only with health checks or metrics.
      ...['--cache=local', '--http-management-host=127.0.0.1'],
    ],
    env: { KC_BOOTSTRAP_ADMIN_USERNAME: admin.username, KC_BOOTSTRAP_ADMIN_PASSWORD: admin.password },
    log,
  })

  async function adminToken() {
    const body = new URLSearchParams({ grant_type: 'password', client_id: 'admin-cli', ...admin })
    const response = await fetch(`${url}/realms/master/protocol/openid-connect/token`, { method: 'POST', body })
    return (await response.json()).access_token as string | undefined
  }

  /** Calls the admin API, at a path under `/admin/realms`. */
  async function request(method: string, path: string, body?: object) {
    const response = await fetch(`${url}/admin/realms${path}`, {
      method,
      headers: { authorization: `Bearer ${await adminToken()}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    })
    const text = await response.text()
    if (!response.ok) throw new Error(`Keycloak answered ${method} ${path} with ${response.status}: ${text}`)
    return { id: response.headers.get('location')?.split('/').at(-1), body: text && JSON.parse(text) }
  }

  await child
    .waitUntil(async () => (await answersOk(`${url}/realms/master`)) && Boolean(await adminToken()))
    .catch(async (error) => {
      await child.stop()
      throw error
    })
  return { url, home, admin, request, stop: () => child.stop() }
}

export type Keycloak = Awaited<ReturnType<typeof startKeycloak>>
