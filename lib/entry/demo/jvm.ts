import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type Child, startChild } from './child'
import { javaCommand } from './tools'

export type Properties = Record<string, string | number | boolean>

export interface JvmOptions {
  /** Holds the process's settings, data and log. */
  dir: string
  /** The folder of Kafka's JARs. */
  classPath: string
  /** Added to the process's settings, and overriding them. */
  properties?: Properties
  jvmFlags?: string[]
  env?: Record<string, string>
}

const LOGGING: Properties = {
  'appender.console.type': 'Console',
  'appender.console.name': 'console',
  'appender.console.layout.type': 'PatternLayout',
  'appender.console.layout.pattern': '%d{ISO8601} %p %c{1} %m%n',
  'rootLogger.level': 'WARN',
  'rootLogger.appenderRef.console.ref': 'console',
}

const escape = (value: string): string =>
  value.replace(/[^ -[\]-~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)

export function writeProperties(file: string, properties: Properties): string {
  mkdirSync(dirname(file), { recursive: true })
  const lines = Object.entries(properties).map(([key, value]) => `${key}=${escape(String(value))}\n`)
  writeFileSync(file, lines.join(''))
  return file
}

/** Runs a main class with flags that favour a quick start and a small heap over throughput. */
export function startJvm(name: string, main: string[], { dir, classPath, jvmFlags = [], env }: JvmOptions): Child {
  const logging = writeProperties(join(dir, 'log4j2.properties'), LOGGING)
  const flags = ['-Xms256m', '-Xmx768m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', ...jvmFlags]
  return startChild({
    name,
    command: javaCommand(),
    args: [...flags, `-Dlog4j2.configurationFile=${logging}`, '-cp', join(classPath, '*'), ...main],
    log: join(dir, 'output.log'),
    env,
  })
}
