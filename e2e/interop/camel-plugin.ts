import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { link, mkdir, readdir, readFile, writeFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { type Kamelet, KAMELETS } from '@/lib/domain/catalog/camel/kamelets'
import { cachedFolder } from '@/lib/entry/demo/cache'
import { resolveBundle } from '@/lib/entry/demo/jars'

const run = promisify(execFile)
const PACKAGE = 'org.apache.camel.kafkaconnector'
const WRAPPER = resolve('e2e/interop/camel-wrapper')

/** One plugin folder: real Camel and the real Kamelets, inside our stand-in for Camel's Connect wrapper. */
export interface CamelPlugin {
  name: string
  /** The Kamelets that get a connector class. The two generic classes are always there, as in Camel's archives. */
  kamelets: string[]
  /** What they need beyond Camel's core, as Maven coordinates. */
  artifacts?: string[]
  exclude?: string[]
  /** Leaves out `camel-management`, which our Connect image adds and Camel's own archives lack. */
  stock?: boolean
}

/** The coordinates of Camel components, such as `camel('http', 'jackson')`. */
export const camel = (...components: string[]) => components.map((id) => `org.apache.camel:camel-${id}:4.18.0`)

function connectorSource({ name, class: className, direction, keys }: Kamelet) {
  const [, folder, simple] = /(.*)\.(.*)/.exec(className)!
  const rows = keys.map(
    ({ key, type, default: preset }) => `, new String[] {"${key}", "${type}", ${JSON.stringify(preset ?? null)}}`,
  )
  const parent = `${PACKAGE}.Camel${direction === 'sink' ? 'Sink' : 'Source'}Connector`
  const text = `package ${folder}; public class ${simple} extends ${parent} { public ${simple}() { super("${name}"${rows.join('')}); } }`
  return [`${simple}.java`, text] as const
}

function manifests(kamelets: Kamelet[]) {
  const classes = (direction: string) => kamelets.filter((each) => each.direction === direction).map((k) => k.class)
  return {
    'source.SourceConnector': [`${PACKAGE}.CamelSourceConnector`, ...classes('source')],
    'sink.SinkConnector': [`${PACKAGE}.CamelSinkConnector`, ...classes('sink')],
    'transforms.Transformation': ['FieldsToHeadersTransform$Key', 'CamelTypeConverterTransform$Value'].map(
      (name) => `${PACKAGE}.transforms.${name}`,
    ),
  }
}

/** The plugin's folder in the cache, compiled on first use. `kafka` is the folder of Kafka's JARs. */
export async function buildCamelPlugin(plugin: CamelPlugin, kafka: string) {
  const libraries = await resolveBundle({
    name: `camel-4-${plugin.name}`,
    artifacts: [
      ...(plugin.artifacts ?? []),
      ...camel('core', 'main', 'kamelet', 'yaml-dsl', 'xml-jaxb'),
      ...(plugin.stock ? [] : camel('management', 'log', 'xml-io')),
      'org.apache.camel.kamelets:camel-kamelets:4.18.0',
    ],
    exclude: ['org.apache.kafka:*', 'org.slf4j:*', ...(plugin.exclude ?? [])],
  })
  const kamelets = plugin.kamelets.map((name) => {
    const kamelet = KAMELETS.find((each) => each.name === name)
    if (!kamelet) throw new Error(`There is no Kamelet named ${name}.`)
    return kamelet
  })
  const sources = new Map<string, string>(kamelets.map(connectorSource))
  for (const file of await readdir(WRAPPER)) sources.set(file, await readFile(join(WRAPPER, file), 'utf8'))
  const digest = createHash('sha256').update(JSON.stringify([libraries, ...sources]))
  return cachedFolder(`kamelets-${plugin.name}-${digest.digest('hex').slice(0, 12)}`, async (cwd) => {
    const [services, jars] = [join(cwd, 'classes/META-INF/services'), join(cwd, 'jars')]
    for (const dir of [services, jars]) await mkdir(dir, { recursive: true })
    for (const [file, text] of sources) await writeFile(join(cwd, file), text)
    for (const [service, classes] of Object.entries(manifests(kamelets)))
      await writeFile(join(services, `org.apache.kafka.connect.${service}`), classes.join('\n'))
    const options = ['-J-XX:TieredStopAtLevel=1', '-proc:none', '-cp', `${libraries}/*:${kafka}/*`, '-d', 'classes']
    await run('javac', [...options, ...sources.keys()], { cwd })
    await run('jar', ['cf', 'jars/wrapper.jar', '-C', 'classes', '.'], { cwd })
    for (const file of await readdir(libraries)) await link(join(libraries, file), join(jars, file))
    return jars
  })
}
