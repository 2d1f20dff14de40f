import { REGION_CONTROL } from './aws-regions'
import type { CardField, FixedRule } from './card'
import { WAIT_FOR_KAFKA } from './cards/camel-classes'
import { BYTES_CONVERTER, fixed, STRING_CONVERTER, TOPIC_TO_WRITE } from './cards/common'
import { fieldFromDefinition, wordsOf } from './generate'
import { isAwsRegion, needsValue, type Kamelet, type KameletKey } from './kamelets'

export interface KameletForm {
  title: string
  fields: CardField[]
  fixed: FixedRule[]
  notes: string[]
}

function controlFor({ name, key, secret, allowed, default: preset }: KameletKey): Partial<CardField> {
  if (name === 'serviceAccountKey') return { kind: 'key-file' }
  if (isAwsRegion(key)) return REGION_CONTROL
  if (secret) return { kind: 'secret', placeholder: undefined }
  // A default that is not among the allowed values is a list of them.
  if (!allowed || (preset !== undefined && !allowed.includes(preset))) return {}
  return { kind: 'choice', choices: allowed.map((value) => ({ value, label: value })) }
}

/** The installed plugin's definition wins where it speaks, since its version may be another than that of the facts. */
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
  const prominent = key.required || key.secret || key.name === 'deleteAfterRead'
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
export function kameletForm({ name, direction, keys }: Kamelet, defined: CardField[]): KameletForm {
  const source = direction === 'source'
  const bytes = source && name !== 'timer-source'
  const converters: Record<string, string | undefined> = {
    'key.converter': STRING_CONVERTER,
    'value.converter': bytes ? BYTES_CONVERTER : STRING_CONVERTER,
  }
  const own = keys
    .toSorted((a, b) => Number(needsValue(b)) - Number(needsValue(a)))
    .map((key) =>
      fieldFor(
        key,
        defined.find(({ id }) => id === key.key),
      ),
    )
  const others = defined
    .filter(({ id }) => id !== 'topics' && !own.some((field) => field.id === id))
    .filter(({ id }) => !id.startsWith('camel.') || id.startsWith(`camel.kamelet.${name}.`))
    .map((field) => ({ ...field, initial: converters[field.id] }))
  const unasked = Object.entries(converters).filter(([key]) => !others.some(({ id }) => id === key))
  const deletes = keys.some((key) => key.name === 'deleteAfterRead' && key.default === 'true')

  return {
    title: wordsOf(name),
    fields: [...own, ...(source ? [{ ...TOPIC_TO_WRITE, required: 'form' as const }] : []), ...others],
    fixed: [
      ...unasked.map(([key, value = '']) => ({ key, value })),
      // A cached stream is no byte array, and a record's own headers could redirect a sink.
      ...(bytes ? fixed({ 'camel.main.streamCachingEnabled': 'false' }) : []),
      ...(source ? [WAIT_FOR_KAFKA] : fixed({ 'camel.map.headers': 'false', 'camel.map.properties': 'false' })),
    ],
    notes: [
      ...(deletes ? ['It deletes what it has read, unless you turn "Delete after read" off.'] : []),
      ...(source ? ['Each task reads on its own, so two tasks can send everything twice.'] : []),
    ],
  }
}
