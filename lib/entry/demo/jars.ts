import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { strToU8, zipSync } from 'fflate'
import { CAMEL_PLUGIN, KAFKA, PUBSUB_PLUGIN, type Bundle } from './artifacts'
import { cacheDir, cachedFolder } from './cache'
import { DemoError } from './errors'
import { requireJava, requireMaven } from './tools'

const COPY_GOAL = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies'

export interface Jars {
  /** The folder of the broker's and the worker's class path. */
  kafka: string
  /** One folder per Connect plugin. */
  plugins: string[]
}

interface Options {
  report?: (line: string) => void
  signal?: AbortSignal
}

export async function resolveJars(options: Options = {}): Promise<Jars> {
  await requireJava()
  const kafka = await resolveBundle(KAFKA, options)
  return { kafka, plugins: [await resolveBundle(CAMEL_PLUGIN, options), await resolveBundle(PUBSUB_PLUGIN, options)] }
}

/** The bundle's folder in the cache. */
export function resolveBundle(bundle: Bundle, options: Options = {}): Promise<string> {
  const digest = createHash('sha256').update(JSON.stringify(bundle)).digest('hex').slice(0, 12)
  return cachedFolder(`${bundle.name}-${digest}`, async (scratch) => {
    await requireMaven()
    options.report?.(`Downloading the ${bundle.name} JARs into ${cacheDir()} (first run only)`)
    await download(bundle, scratch, options)
    if (bundle.services) await writeFile(join(scratch, 'jars', 'manifests.jar'), manifestsJar(bundle.services))
    return join(scratch, 'jars')
  })
}

async function download(bundle: Bundle, cwd: string, { report, signal }: Options): Promise<void> {
  await writeFile(join(cwd, 'pom.xml'), pom(bundle))
  const maven = spawn('mvn', ['--batch-mode', COPY_GOAL, '-DincludeScope=runtime', '-DoutputDirectory=jars'], {
    cwd,
    signal,
    env: { ...process.env, MAVEN_OPTS: `-XX:TieredStopAtLevel=1 ${process.env.MAVEN_OPTS ?? ''}` },
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  let files = 0
  let cause: string | undefined
  createInterface({ input: maven.stdout }).on('line', (line) => {
    cause ??= /\[ERROR\] (.+)/.exec(line)?.[1]
    const file = /Downloaded from .*\/([^/ ]+) \(/.exec(line)?.[1]
    if (file && ++files % 25 === 0) report?.(`  ${files} files so far (${file})`)
  })
  const [code] = await once(maven, 'close')
  if (code !== 0) {
    throw new DemoError(
      'download-failed',
      `Maven could not download the ${bundle.name} JARs: ${cause ?? `exit ${code}`}`,
    )
  }
}

/** Lets the worker find a plugin by ServiceLoader, which is three times as fast as scanning its classes. */
function manifestsJar(services: Record<string, string[]>): Uint8Array {
  const entries = Object.entries(services).map(([service, classes]): [string, Uint8Array] => [
    `META-INF/services/${service}`,
    strToU8(`${classes.join('\n')}\n`),
  ])
  return zipSync(Object.fromEntries(entries))
}

const tags = (names: string[], coordinates: string): string =>
  coordinates
    .split(':')
    .map((value, index) => `<${names[index]}>${value}</${names[index]}>`)
    .join('')

/** A Maven project that only depends on the bundle's artifacts. */
function pom({ name, artifacts, exclude = [] }: Bundle): string {
  const exclusions = exclude.map((id) => `<exclusion>${tags(['groupId', 'artifactId'], id)}</exclusion>`).join('')
  const dependencies = artifacts.map(
    (id) =>
      `<dependency>${tags(['groupId', 'artifactId', 'version'], id)}<exclusions>${exclusions}</exclusions></dependency>`,
  )
  return `<project>
<modelVersion>4.0.0</modelVersion>
<groupId>patchbay</groupId><artifactId>${name}</artifactId><version>1</version><packaging>pom</packaging>
<dependencies>
${dependencies.join('\n')}
</dependencies>
</project>
`
}
