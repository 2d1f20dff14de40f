import { sizeProblem, type Config } from '@/lib/connector/config'
import { members, parseStrictJson, readConfig } from '@/lib/connector/json-config'

export const toJsonText = (config: Config): string => `${JSON.stringify(config, null, 2)}\n`

function atLine(message: string, text: string): string {
  return message
    .replace(/^[A-Z]\w+/, (code) => code.replace(/\B[A-Z]/g, ' $&').toLowerCase())
    .replace(/at character (\d+)/, (_all, at: string) => `on line ${text.slice(0, Number(at) - 1).split('\n').length}`)
}

/** Reads a flat config or Connect's `{name, config}`. Whatever would lose a value is a problem. */
export function fromJsonText(text: string): { config: Config } | { problem: string } {
  let root
  try {
    root = parseStrictJson(text)
  } catch (error) {
    return { problem: `This is not valid JSON: ${atLine((error as SyntaxError).message, text)}.` }
  }
  if (root.type !== 'object') return { problem: 'A config is one object of keys and values.' }

  const { name, config: inner, ...others } = Object.fromEntries(members(root))
  const wrapped = inner?.type === 'object' && Object.keys(others).length === 0
  const node = wrapped ? inner : root
  const keys = (node.children ?? []).map(({ children }) => String(children?.[0]?.value))
  const { config, errors } = readConfig(node, text)
  const tooLarge = sizeProblem(config)
  if (tooLarge) return { problem: tooLarge }
  const twice = keys.find((key, index) => keys.indexOf(key) !== index)
  if (twice !== undefined) return { problem: `${twice}: This key is there twice.` }
  if (errors[0]) return { problem: `${errors[0].key}: ${errors[0].message}` }
  return { config: wrapped && name?.type === 'string' ? { name: String(name.value), ...config } : config }
}
