import { mapConfig, type Config } from '@/lib/domain/connector/config'
import { findSecrets } from '@/lib/domain/secrets/secrets'

export const UNFILLED_SECRET = 'This secret holds a variable that was not filled in. Render the template first.'

/** What a shell, a CI system or a template engine fills in. Kafka's `${provider:key}` is not among them. */
const VARIABLES = new RegExp(
  [
    /\$?\{\{[^{}]{1,200}\}\}/,
    /\$\{[A-Za-z_][\w.-]{0,200}(:[-?][^{}]{0,200})?\}/,
    /\$\([A-Za-z_][^()]{0,200}\)/,
    /<%=[^%]{1,200}%>/,
    /(?<=^|[=:"' ])(\$[A-Z_][A-Z\d_]+|%[A-Z_][A-Z\d_]{2,}%)(?=$|[&;@"'\s])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
)

/** What plugins fill in themselves: a record's topic or key, and Camel's `{{function:name}}`. */
const FOR_PLUGINS = /^(\$\{|\{\{ *)(topic|key|partition|start_offset)( *\}\}|\})$|^\{\{[\w-]+:/

/** Outside a secret, `${name}` and `{{name}}` are usually a plugin's own, so only these spellings count. */
const FOR_TOOLS = /^\$\{[A-Z_][A-Z\d_]*[:}]|^\$?\{\{-? |^<%/

const variablesIn = (value: string): string[] =>
  (value.match(VARIABLES) ?? []).filter((each) => !FOR_PLUGINS.test(each))

export const holdsVariable = (value: string): boolean => variablesIn(value).length > 0

/** The keys whose values still hold a template's variable. In a secret, no diff would show it. */
export function findUnfilled(config: Config): { key: string; secret: boolean }[] {
  const keys = Object.keys(config).filter((key) => holdsVariable(config[key]!))
  if (keys.length === 0) return []
  const filled = mapConfig(config, (value) => value.replace(VARIABLES, 'value'))
  const secrets = findSecrets(filled, new Set())
  return keys
    .map((key) => ({ key, secret: secrets.has(key) }))
    .filter(({ key, secret }) => secret || variablesIn(config[key]!).some((each) => FOR_TOOLS.test(each)))
}
