import type { Binding, CardField, Direction, FixedRule, Rule } from '@/lib/domain/catalog/card'
import { RETRIES, SKIP_TOMBSTONES, USE_ERROR_HANDLER } from './camel-delivery'
import { BYTES_CONVERTER, converters, fixed, SINK_TOPICS, SOURCE_TOPIC, TASKS_RULE, under } from './common'
import { textField } from './fields'

const GROUP = 'org.apache.camel.kafkaconnector'

const capitalised = (word: string): string => word[0]!.toUpperCase() + word.slice(1)

/** The class that Camel generates for a Kamelet such as `timer-source`. */
export function kameletClass(kamelet: string): Pick<Binding, 'id' | 'label' | 'class' | 'artifact'> {
  const word = kamelet.replaceAll('-', '')
  const direction = kamelet.endsWith('-sink') ? 'Sink' : 'Source'
  return {
    id: 'kamelet',
    label: "Camel's ready-made connector",
    class: `${GROUP}.${word}.Camel${capitalised(word)}${direction}Connector`,
    artifact: `${GROUP}:camel-${kamelet}-kafka-connector`,
  }
}

/** Camel's generic class. A whole `.url` would win over the keys that a binding maps. */
export function genericClass(
  direction: Direction,
  ...components: [string, ...string[]]
): Pick<Binding, 'id' | 'label' | 'class' | 'artifact' | 'needsClasses' | 'identity'> {
  const [component] = components
  return {
    id: 'generic',
    label: "Camel's generic connector",
    class: `${GROUP}.Camel${capitalised(direction)}Connector`,
    artifact: `${GROUP}:camel-kafka-connector with org.apache.camel:camel-${component}`,
    needsClasses: [`org.apache.camel.component.${component}.${capitalised(component)}Component`],
    identity: { [`camel.${direction}.component`]: components, [`camel.${direction}.url`]: null },
  }
}

/** A producer's `CamelHeader.*` headers could otherwise send a sink's writes elsewhere. */
export const NO_HEADERS: Rule[] = fixed({ 'camel.map.headers': 'false', 'camel.map.properties': 'false' })

/**
 * Bytes keep text exact too, where a string would corrupt binary records. From version 4, a binding also needs
 * `USE_ERROR_HANDLER` for the retries to happen.
 */
export const SINK_RULES: Rule[] = [
  SINK_TOPICS,
  TASKS_RULE,
  ...converters(BYTES_CONVERTER),
  ...SKIP_TOMBSTONES,
  ...RETRIES,
]

/**
 * With this, a source deletes, moves or acknowledges an item only once Kafka has its record. It works only where the
 * plugin's folder has camel-management, as in our Connect image, and does nothing elsewhere.
 */
export const WAIT_FOR_KAFKA: FixedRule = {
  key: 'camel.main.jmxManagementRegisterRoutesCreateByKamelet',
  value: 'true',
}

/** With stream caching on, a record holds the cache's name in place of its content. */
const SOURCE_RULES: Rule[] = [
  SOURCE_TOPIC,
  ...converters(BYTES_CONVERTER),
  { key: 'camel.main.streamCachingEnabled', value: 'false' },
  WAIT_FOR_KAFKA,
]

/** Some of a Kamelet's binding. Its rules' keys are the Kamelet's properties, without their prefix. */
export interface KameletPart extends Pick<Binding, 'clues' | 'overrides' | 'notes'> {
  /** Fields whose ids are the names of properties. */
  fields?: string[]
  rules?: Rule[]
}

function kameletBinding(kamelet: string, common: Rule[], parts: KameletPart[]): Binding {
  const prefix = `camel.kamelet.${kamelet}.`
  const own = parts.flatMap(({ fields = [], rules = [] }) => [...under('', ...fields), ...rules])
  const clues = parts
    .flatMap((part) => Object.entries(part.clues ?? {}))
    .map(([id, list]) => [
      id,
      list.map((matcher) => (matcher.key ? { ...matcher, key: prefix + matcher.key } : matcher)),
    ])
  return {
    ...kameletClass(kamelet),
    rules: [...own.map((rule) => ({ ...rule, key: prefix + rule.key })), ...common],
    clues: Object.fromEntries(clues),
    overrides: Object.fromEntries(parts.flatMap((part) => Object.entries(part.overrides ?? {}))),
    notes: parts.flatMap((part) => part.notes ?? []),
  }
}

export const kameletSource = (kamelet: string, ...parts: KameletPart[]): Binding =>
  kameletBinding(kamelet, SOURCE_RULES, parts)

export const kameletSink = (kamelet: string, ...parts: KameletPart[]): Binding =>
  kameletBinding(kamelet, [...SINK_RULES, USE_ERROR_HANDLER, ...NO_HEADERS], parts)

/** A required text that becomes part of a Camel URI. */
export const uriPart = (id: string, label: string, placeholder: string, help?: string): CardField =>
  textField(id, label, { placeholder, required: 'always', ...(help && { help }) })

/** Keys that a Kamelet's binding needs beside the Kamelet's own properties. */

export const withRules = (binding: Binding, ...rules: Rule[]): Binding => ({
  ...binding,
  rules: [...binding.rules, ...rules],
})

export const KEY_HEADER = 'camel.source.camelMessageHeaderKey'

/** Camel's sources repeat items, and a key lets a reader tell a repeat from a new item. */
export const keyFromHeader = (header: string): FixedRule => ({ key: KEY_HEADER, value: header })
