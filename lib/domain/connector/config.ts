import { z } from 'zod'

/** A connector's config: the flat map of strings that Kafka Connect takes. */
export type Config = Record<string, string>

export function isConfig(value: unknown): value is Config {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return false
  for (const key in value) if (typeof (value as Record<string, unknown>)[key] !== 'string') return false
  return true
}

/** Unlike `z.record`, this copies nothing, and keeps a key named `__proto__`. */
export const configSchema = z.custom<Config>(isConfig, 'Give the config as an object of keys and values.')

/** Null if the key is not there, even one named `constructor`. */
export const valueAt = (config: Config, key: string): string | null =>
  Object.hasOwn(config, key) ? config[key]! : null

export const RUN_STATES = ['running', 'paused', 'stopped'] as const
export type RunState = (typeof RUN_STATES)[number]

export const MIB = 1024 * 1024
export const MAX_KEYS = 2000
export const MAX_BYTES = 256 * 1024

export function connectorClass(config: Config): string {
  return config['connector.class']?.trim() ?? ''
}

/** The items of one of Kafka's comma-separated lists. */
export function splitList(value: string | undefined): string[] {
  return (value ?? '')
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean)
}

export function mapConfig(config: Config, change: (value: string, key: string) => string): Config {
  // A copy owns every key already, so assigning to one named `__proto__` sets that key.
  const mapped = { ...config }
  for (const key of Object.keys(config)) mapped[key] = change(config[key]!, key)
  return mapped
}

/** Names the limit that a config is past, if any. */
export function sizeProblem(config: Config): string | undefined {
  const keys = Object.keys(config).length
  if (keys > MAX_KEYS) return `A config has at most 2,000 keys; this one has ${keys.toLocaleString('en')}.`
  const bytes = new TextEncoder().encode(JSON.stringify(config)).length
  if (bytes > MAX_BYTES) return `A config has at most 256 KiB; this one has ${Math.ceil(bytes / 1024)} KiB.`
}

const KEY_BYTES = 32

/** What a config counts for in a limit on memory: its characters, and some more for each key. */
export const memorySize = (config: Config): number =>
  Object.entries(config).reduce((sum, [key, value]) => sum + KEY_BYTES + key.length + value.length, 0)
