import type { CardField, FieldRule } from '@/lib/domain/catalog/card'
import type { KeyDefinition } from '@/lib/domain/plugins/plugin'
import { keyWords } from '@/lib/domain/secrets/secrets'

const ACRONYMS = /\b(api|aws|ftp|http|ibm|id|jaas|jdbc|jms|json|mqtt|sasl|sftp|sns|sql|sqs|ssh|ssl|tls|uri|url)\b/g

/** `sasl.jaas.config` as "SASL JAAS config". */
export function wordsOf(key: string): string {
  const words = keyWords(key).replaceAll('.', ' ').trim()
  return words.replace(ACRONYMS, (word) => word.toUpperCase()).replace(/^./, (first) => first.toUpperCase())
}

/** Plugins document their keys in HTML, or in reStructuredText. */
function plainText(documentation: string): string {
  return documentation
    .replace(/<\/?(p|br|li|ul|ol)\b[^<>]*>/gi, ' ')
    .replace(/<\/?(a|b|i|em|code|strong|pre|tt)\b[^<>]*>|``/gi, '')
    .replace(/&(lt|gt|amp|quot);/g, (_, name: string) => ({ lt: '<', gt: '>', amp: '&' })[name] ?? '"')
    .replace(/\s+/g, ' ')
    .trim()
}

function controlFor({ type, defaultValue }: KeyDefinition): Pick<CardField, 'kind' | 'choices' | 'pattern'> {
  if (type === 'PASSWORD') return { kind: 'secret' }
  if (['SHORT', 'INT', 'LONG'].includes(type)) return { kind: 'number' }
  if (type === 'DOUBLE') {
    return {
      kind: 'text',
      pattern: { regex: '^[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?$', message: 'Use a number.' },
    }
  }
  if (type !== 'BOOLEAN') return { kind: 'text' }
  // An unset switch is shown as off, which is correct only if its default is off.
  if (defaultValue === 'false') return { kind: 'switch' }
  return { kind: 'choice', choices: ['true', 'false'].map((value) => ({ value, label: value })) }
}

/** A field whose id is the key. The default is only a placeholder: saving it would pin it. */
export function fieldFromDefinition(definition: KeyDefinition): CardField {
  const { name, type, displayName, documentation, defaultValue, required } = definition
  const help = plainText(documentation)
  const placeholder = /(^|\.)plugin\.version$/.test(name) ? 'The newest installed' : type !== 'PASSWORD' && defaultValue
  return {
    id: name,
    label: displayName && displayName !== name ? displayName : wordsOf(name),
    ...controlFor(definition),
    ...(help && { help }),
    ...(placeholder && { placeholder }),
    ...(required && { required: 'form' }),
  }
}

/** The rule of a field whose id is its key. */
export const ruleFor = ({ id, kind }: CardField): FieldRule => ({
  key: id,
  field: id,
  ...(kind === 'key-file' && { encoding: 'base64' }),
})
