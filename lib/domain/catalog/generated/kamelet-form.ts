import { REGION_CONTROL } from '@/lib/domain/catalog/aws-regions'
import { isAwsRegion, needsValue, type Kamelet, type KameletKey } from '@/lib/domain/catalog/camel/kamelets'
import type { Binding, CardField, Rule } from '@/lib/domain/catalog/card'
import { STRING_CONVERTER, TOPIC_TO_WRITE } from '@/lib/domain/catalog/cards/common'
import { fieldFromDefinition, wordsOf } from './fields'
import { readingField } from './kamelet-reading'
import { GIVES_STREAM, kameletRecords } from './kamelet-records'

export interface KameletForm {
  title: string
  fields: CardField[]
  rules: Rule[]
  notes: string[]
  /** For its fields that have no key. */
  clues?: Binding['clues']
}

const ONE_TOPIC: Partial<CardField> = {
  pattern: {
    regex: '^[A-Za-z0-9._-]{1,249}$',
    message: `Name one topic, since this source reads each item only once. ${TOPIC_TO_WRITE.pattern!.message}`,
  },
}

function controlFor({ name, key, secret, allowed, default: preset }: KameletKey): Partial<CardField> {
  if (name === 'serviceAccountKey') return { kind: 'key-file' }
  // Without it, FTP rewrites line ends.
  if (name === 'binary' && /ftp/.test(key)) return { initial: 'true' }
  if (isAwsRegion(key)) return REGION_CONTROL
  if (secret) return { kind: 'secret', placeholder: undefined }
  // A default that is not among the allowed values is a list of them.
  if (!allowed || (preset !== undefined && !allowed.includes(preset))) return {}
  return { kind: 'choice', choices: allowed.map((value) => ({ value, label: value })) }
}

/** The installed plugin's definition takes precedence where it has a value, since its version may be another than that of the facts. */
function fieldFor(key: KameletKey, defined: CardField | undefined): CardField {
  const fromFacts = fieldFromDefinition({
    name: key.key,
    type: key.type,
    required: false,
    defaultValue: key.default ?? null,
    importance: 'LOW',
    documentation: '',
    group: null,
    order: -1,
    displayName: key.key,
    dependents: [],
  })
  const prominent = key.required || key.secret
  return {
    ...(defined ?? fromFacts),
    ...controlFor(key),
    label: wordsOf(key.name),
    required: needsValue(key) ? 'form' : undefined,
    section: prominent ? 'Settings' : undefined,
    group: prominent ? undefined : 'More options',
  }
}

/**
 * A Kamelet class's fields: its own properties, and Connect's common keys. Camel's other keys get none, since a
 * binding is also the list of `camel.*` keys that an engineer may set.
 */
export function kameletForm(kamelet: Kamelet, defined: CardField[]): KameletForm {
  const { name, direction, keys } = kamelet
  const source = direction === 'source'
  const { valueConverter, rules, notes } = kameletRecords(kamelet)
  const converters: Record<string, string | undefined> = {
    'key.converter': STRING_CONVERTER,
    'value.converter': valueConverter,
  }
  const definedById = new Map(defined.map((field) => [field.id, field]))
  const own = keys
    .toSorted((a, b) => Number(needsValue(b)) - Number(needsValue(a)))
    .map((key) => ({ ...fieldFor(key, definedById.get(key.key)), ...readingField(kamelet, key) }))
  const others = defined
    .filter(({ id }) => id !== 'topics' && !own.some((field) => field.id === id))
    .filter(({ id }) => !id.startsWith('camel.') || id.startsWith(`camel.kamelet.${name}.`))
    .map((field) => ({ ...field, initial: converters[field.id] }))
  const unasked = Object.entries(converters).filter(([key]) => !others.some(({ id }) => id === key))
  const topic: CardField = { ...TOPIC_TO_WRITE, required: 'form', ...(GIVES_STREAM.test(name) && ONE_TOPIC) }

  return {
    title: wordsOf(name),
    fields: [...own, ...(source ? [topic] : []), ...others],
    rules: [...unasked.map(([key, value = '']) => ({ key, value })), ...rules],
    notes,
  }
}
