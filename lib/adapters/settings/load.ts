import { readFileSync } from 'node:fs'
import { parseDocument } from 'yaml'
import { z } from 'zod'
import { decode } from '@/lib/domain/formats/decode'
import { FormatError } from '@/lib/domain/formats/notes'
import { settingsSchema, type Settings } from './schema'

const MAX_DEPTH = 32

type Environment = Record<string, string | undefined>

export class SettingsError extends Error {
  override name = 'SettingsError'
  readonly code = 'bad-settings'

  constructor(source: string, faults: string[]) {
    super(faults.length === 1 ? `${source}: ${faults[0]}` : `${source}:\n${faults.map((f) => `  ${f}`).join('\n')}`)
  }
}

const pathText = (path: PropertyKey[]): string =>
  path.map((part, i) => (typeof part === 'number' ? `[${part}]` : `${i ? '.' : ''}${String(part)}`)).join('')

/**
 * Fills in `${NAME}` after parsing, so that a variable's value cannot change the file's structure. `$${NAME}` stays
 * as `${NAME}`, and Connect's own `${provider:…}` is never touched.
 */
function substitute(node: unknown, path: PropertyKey[], env: Environment, faults: string[]): unknown {
  if (path.length > MAX_DEPTH) throw new RangeError('An alias contains itself.')
  if (typeof node === 'string') {
    return node.replace(/(\$?)\$\{([A-Za-z_]\w*)\}/g, (whole, escaped: string, name: string) => {
      if (escaped) return whole.slice(1)
      if (env[name] === undefined) faults.push(`${pathText(path)}: the environment variable ${name} is not set`)
      return env[name] ?? ''
    })
  }
  if (Array.isArray(node)) return node.map((item, i) => substitute(item, [...path, i], env, faults))
  if (typeof node !== 'object' || node === null) return node
  return Object.fromEntries(
    Object.entries(node)
      // A key with nothing after it, such as `admins:`, takes its default.
      .filter(([, value]) => value !== null)
      .map(([key, value]) => [key, substitute(value, [...path, key], env, faults)]),
  )
}

function describe(issue: z.core.$ZodIssue): string[] {
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => `${pathText([...issue.path, key])}: there is no such setting`)
  }
  const message = issue.code === 'invalid_key' ? issue.issues[0]?.message : issue.message
  return [`${pathText(issue.path) || 'the file'}: ${message}`]
}

/** The parser shows the line below its message, and some messages end by quoting what they did not expect. */
const withoutValue = (message: string): string =>
  message.split(/:?\n/)[0]!.replace(/: .*?( at line \d+, column \d+)?$/, '$1')

/** Every fault names its key, and none quotes a value. With `only`, no other setting has to be right. */
function parse<Result>(
  schema: z.ZodType<Result>,
  text: string,
  source: string,
  env: Environment,
  only?: string,
): Result {
  const document = parseDocument(text, { merge: true })
  const [syntax] = document.errors
  if (syntax) throw new SettingsError(source, [`not valid YAML: ${withoutValue(syntax.message)}`])

  const faults: string[] = []
  let filled: unknown
  try {
    const root = (document.toJS() ?? {}) as Record<string, unknown>
    filled = substitute(only ? { [only]: root[only] } : root, [], env, faults)
  } catch {
    // The parser's own message would quote the alias, which may be a password.
    const cure = 'Put a value that begins with * in quotes.'
    throw new SettingsError(source, [`not valid YAML: an alias or a merge (<<) cannot be resolved. ${cure}`])
  }
  if (faults.length > 0) throw new SettingsError(source, faults)

  const result = schema.safeParse(filled, {
    error: (issue) => (issue.code === 'invalid_type' && issue.input === undefined ? 'is missing' : undefined),
  })
  if (!result.success) throw new SettingsError(source, result.error.issues.flatMap(describe))
  return result.data
}

export function parseSettings(text: string, source: string, env: Environment = process.env): Settings {
  return parse(settingsSchema, text, source, env)
}

function read(file: string): string {
  try {
    return decode(readFileSync(file))
  } catch (error) {
    if (error instanceof FormatError) throw new SettingsError(file, [error.message])
    const { code } = error as NodeJS.ErrnoException
    throw new SettingsError(file, [code === 'ENOENT' ? 'there is no such file' : `cannot be read (${code})`])
  }
}

export function loadSettings(file: string): Settings {
  return parseSettings(read(file), file)
}

export function loadKafka(file: string, env: Environment = process.env): Settings['kafka'] {
  return parse(z.object({ kafka: settingsSchema.shape.kafka }), read(file), file, env, 'kafka').kafka
}

const namesSchema = z.object({ clusters: z.record(z.string(), z.object({ topic: z.string() }).nullable().catch(null)) })

/** The topics that `clusters.NAME.topic` names, as far as the file tells: no fault in it is an error here. */
export function loadRegistryNames(file: string, env: Environment = process.env): string[] {
  try {
    const root: unknown = parseDocument(read(file), { merge: true }).toJS()
    const { clusters } = namesSchema.parse(substitute(root, [], env, []))
    return Object.values(clusters).flatMap((cluster) => cluster?.topic ?? [])
  } catch {
    return []
  }
}

const keysSchema = settingsSchema.shape.keys

export function loadKeys(file: string, env: Environment = process.env): string[] {
  return parse(z.object({ keys: keysSchema }), read(file), file, env, 'keys').keys
}

/** For a command that was given no settings file. Commas part several keys. */
export function keysFromEnvironment(env: Environment = process.env): string[] {
  const keys = env.PATCHBAY_KEY?.split(/[\s,]+/).filter(Boolean) ?? []
  if (keys.length === 0) throw new SettingsError('No key', ['pass --config FILE, or set PATCHBAY_KEY'])
  const fault = keysSchema.safeParse(keys).error?.issues[0]
  if (fault) throw new SettingsError('PATCHBAY_KEY', [`each key ${fault.message}`])
  return keys
}
