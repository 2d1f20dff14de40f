import { format, resolveConfig } from 'prettier'
import { z } from 'zod'
import { settingsSchema } from '@/lib/adapters/settings/schema'

type Node = z.core.JSONSchema.JSONSchema

export interface Setting {
  key: string
  type: string
  fallback: string
  meaning: string
}

export const PAGE = new URL('../docs/settings-reference.md', import.meta.url)

const INTRODUCTION = `<!-- Written by \`npm run docs:settings\` from the descriptions in lib/adapters/settings. Edit those. -->

# Settings reference

Every key of the [settings file](install.md#settings). \`NAME\` stands for a name of your choice, and \`[]\` for each item of a list.
A required key is needed only where its parent is given. A list or map with no default is empty, unless its row says otherwise.`

const code = (value: unknown): string => `\`${String(value)}\``
const child = (node: unknown): Node | undefined => (node && typeof node === 'object' ? (node as Node) : undefined)
const choicesOf = (node: Node): Node[] | undefined => node.anyOf ?? node.oneOf

function rangeOf({ minimum, exclusiveMinimum, maximum }: Node): string {
  const from = minimum === undefined ? '' : ` from ${minimum}`
  const above = exclusiveMinimum === undefined ? '' : ` above ${exclusiveMinimum}`
  return from + above + (maximum === undefined || maximum === Number.MAX_SAFE_INTEGER ? '' : ` to ${maximum}`)
}

function typeOf(node: Node): string {
  const choices = choicesOf(node)
  if (choices) return [...new Set(choices.map(typeOf))].join(' or ')
  const values = node.const === undefined ? node.enum : [node.const]
  if (values) return values.map(code).join(' / ')
  const item = child(node.items) ?? child(node.additionalProperties)
  if (item) return `${node.type === 'array' ? 'list' : 'map'} of ${typeOf(item)}`
  if (node.type === 'string') return node.format === 'uri' ? 'URL' : 'text'
  if (node.type === 'integer' || node.type === 'number') return node.type + rangeOf(node)
  if (node.type === 'boolean' || node.type === 'object') return node.type
  throw new Error(`The settings reference has no name for the type ${JSON.stringify(node)}`)
}

function defaultOf({ default: value }: Node): string {
  if (value === undefined) return ''
  if (Array.isArray(value)) return value.length > 0 ? code(`[${value.join(', ')}]`) : ''
  return typeof value === 'object' ? '' : code(value)
}

/** The keys below a node, depth first. Those of one choice in a union say which choice they belong to. */
function keysBelow(node: Node, path: string, isChoice = false): Setting[] {
  const choices = choicesOf(node)
  if (choices) return choices.flatMap((choice) => keysBelow(choice, path, true))
  const item = child(node.items) ?? child(node.additionalProperties)
  if (item) return keysBelow(item, node.type === 'array' ? `${path}[]` : `${path}.NAME`)

  const properties = Object.entries(node.properties ?? {}).map(([name, value]) => ({ name, value: child(value) ?? {} }))
  const tag = isChoice ? properties.find(({ value }) => value.const ?? value.enum) : undefined
  return properties.flatMap(({ name, value }) => {
    const key = path ? `${path}.${name}` : name
    const condition = tag && tag.name !== name ? `With ${typeOf(tag.value)}. ` : ''
    const setting = {
      key,
      type: typeOf(value),
      fallback: node.required?.includes(name) ? 'required' : defaultOf(value),
      meaning: value.description ? condition + value.description : '',
    }
    return [setting, ...keysBelow(value, key)]
  })
}

/** Every key that a file may hold, as it is written there: before any transform. */
export const listSettings = (schema: z.ZodType = settingsSchema): Setting[] =>
  keysBelow(z.toJSONSchema(schema, { io: 'input' }), '')

function table(settings: Setting[]): string {
  const rows = settings.map(({ key, type, fallback, meaning }) => [code(key), type, fallback, meaning])
  return [['Key', 'Type', 'Default', 'Meaning'], ['-', '-', '-', '-'], ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n')
}

export async function renderReference(): Promise<string> {
  const settings = listSettings()
  const top = ({ key }: Setting): string => key.split(/[.[]/)[0]!
  const groups = [...new Set(settings.filter((each) => top(each) !== each.key).map(top))]
  const sections = [
    INTRODUCTION,
    `## General\n\n${table(settings.filter((each) => !groups.includes(top(each))))}`,
    ...groups.map((group) => `## ${group}\n\n${table(settings.filter((each) => top(each) === group))}`),
  ]
  return format(sections.join('\n\n'), { ...(await resolveConfig(PAGE)), parser: 'markdown' })
}
