import { findKamelet } from '@/lib/domain/catalog/camel/kamelets'
import type { Binding, BoundCard, CardField, Direction } from '@/lib/domain/catalog/card'
import { BYTES_CONVERTER, TOPICS_TO_READ } from '@/lib/domain/catalog/cards/common'
import { choiceField, textField } from '@/lib/domain/catalog/cards/fields'
import { describeConfig } from '@/lib/domain/catalog/describe'
import { mirrorKind } from '@/lib/domain/catalog/mirror/sides'
import { catalogSecretKeys } from '@/lib/domain/catalog/secret-keys'
import { simpleName, type KeyDefinition, type Plugin } from '@/lib/domain/plugins/plugin'
import { findSecrets } from '@/lib/domain/secrets/secrets'
import { fieldFromDefinition, ruleFor, wordsOf } from './fields'
import { kameletForm } from './kamelet-form'
import { withSql } from './kamelet-sql'

/** Keys that every form has a section for. */
const COMMON = /^(name|connector\.class|transforms|predicates)$|^(transforms|predicates|errors)\./
const CONVERTER = /^(key|value|header)\.converter$/
/** Plugins that run commands, read the worker's files or take any Camel endpoint or Kafka topic. */
export const REACHES_THE_WORKER =
  /^(FileStream|FilePulse|SpoolDir|FsSource|Shell|Exec|Camel(Exec|Ssh|File|Kubernetes|Kafka|(Source|Sink)Connector$))/

const SUBSCRIPTION: CardField[] = [
  choiceField('topicsBy', 'Choose by', {
    section: 'Read from',
    initial: 'name',
    required: 'form',
    choices: [
      { value: 'name', label: 'Name' },
      { value: 'pattern', label: 'Pattern' },
    ],
  }),
  { ...TOPICS_TO_READ, required: 'form', when: { topicsBy: ['name'] } },
  textField('topics.regex', 'Topic pattern', {
    section: 'Read from',
    required: 'form',
    help: 'A Java regular expression that matches whole names.',
    when: { topicsBy: ['pattern'] },
  }),
]
/** Connect reports a missing subscription at both keys, and the form shows one of them. */
const OTHER_SUBSCRIPTION = new Map([
  ['topics', 'topics.regex'],
  ['topics.regex', 'topics'],
])
const SUBSCRIPTION_CLUES: Binding['clues'] = {
  topicsBy: [{ value: 'pattern', key: 'topics.regex' }, { value: 'name' }],
}

/** Whether a save seals this key's value, going by its name alone. */
export function hasSecretName(key: string): boolean {
  const config = { [key]: 'true' }
  return findSecrets(config, new Set(catalogSecretKeys(config))).size > 0
}

/** Some groups are named like keys. */
const titleOf = (group: string | null): string =>
  !group ? 'More options' : /^[a-z]/.test(group) ? wordsOf(group) : group

function fieldOf(definition: KeyDefinition, plugins: readonly Plugin[]): CardField {
  const { name, type, group, required, importance } = definition
  const field = fieldFromDefinition(definition)
  const important = importance === 'HIGH' && group !== 'Common' && !name.endsWith('plugin.version')
  const place = required || important ? { section: 'Settings' } : { group: titleOf(group) }
  if (CONVERTER.test(name)) {
    const wanted = name === 'header.converter' ? 'header_converter' : 'converter'
    const classes = new Set(plugins.filter((plugin) => plugin.type === wanted).map((plugin) => plugin.class))
    const choices = [...classes].map((value) => ({ value, label: simpleName(value) }))
    return { ...field, ...place, ...(choices.length > 1 && { kind: 'choice', choices, placeholder: "the worker's" }) }
  }
  if (/^(kafka\.)?topics?$/.test(name)) return { ...field, ...place, kind: 'topics' }
  return { ...field, ...place, ...(type === 'STRING' && hasSecretName(name) && { kind: 'secret' }) }
}

/** Required keys come first. The others keep their group's order, and the groups the plugin's. */
function inOrder(definitions: KeyDefinition[]): KeyDefinition[] {
  const groups = [...new Set(definitions.map(({ group }) => group))]
  return [...new Map(definitions.map((each) => [each.name, each])).values()].sort(
    (a, b) =>
      Number(b.required) - Number(a.required) || groups.indexOf(a.group) - groups.indexOf(b.group) || a.order - b.order,
  )
}

/** MirrorMaker's connectors write bytes, and mark their clients' SSL keys as important though they have no effect. */
function forMirror(field: CardField): CardField {
  if (CONVERTER.test(field.id)) return { ...field, initial: BYTES_CONVERTER }
  if (field.id.endsWith('.cluster.alias')) {
    const help = "An alias from Patchbay's settings brings its address and credentials."
    return { ...field, section: 'Settings', required: 'form', help }
  }
  return /^(ssl|sasl)\./.test(field.id) ? { ...field, section: undefined, group: 'Security' } : field
}

/** A card for any connector plugin. Its id is the class, and each field's id its key. */
export function generateCard(plugin: Plugin, definitions: KeyDefinition[], plugins: readonly Plugin[]): BoundCard {
  const config = { 'connector.class': plugin.class }
  const direction: Direction = plugin.type === 'sink' ? 'sink' : 'source'
  const kamelet = findKamelet(plugin.class)
  const defined = inOrder(definitions)
    .filter(({ name }) => !COMMON.test(name) && !(direction === 'sink' && /^topics(\.regex)?$/.test(name)))
    .map((definition) => fieldOf(definition, plugins))
    .map((field) => (mirrorKind(config) ? forMirror(field) : field))
  const extra = kamelet && withSql(kameletForm(kamelet, defined), kamelet)
  const fields = [...(direction === 'sink' ? SUBSCRIPTION : []), ...(extra?.fields ?? defined)]
  const clues = direction === 'sink' ? SUBSCRIPTION_CLUES : extra?.clues
  const rules = fields
    .filter(({ id }) => !clues || !Object.hasOwn(clues, id))
    .map(ruleFor)
    .map((rule) => {
      const other = direction === 'sink' && OTHER_SUBSCRIPTION.get(rule.key)
      return other ? { ...rule, orKeys: [other] } : rule
    })

  const binding: Binding = {
    id: 'generated',
    class: plugin.class,
    artifact: kamelet?.artifact ?? plugin.class,
    rules: [...rules, ...(extra?.rules ?? [])],
    ...(clues && { clues }),
    notes: ["This form is made from the plugin's own definition.", ...(extra?.notes ?? [])],
  }
  const { title, family } = describeConfig(config)
  const card = {
    id: plugin.class,
    title,
    summary: `${direction === 'sink' ? 'Send records out of' : 'Bring records into'} Kafka with ${kamelet ? `Camel's ${kamelet.name} Kamelet` : simpleName(plugin.class)}.`,
    family,
    direction,
    origin: 'generated' as const,
    adminOnly: REACHES_THE_WORKER.test(simpleName(plugin.class)),
    fields,
    bindings: [binding],
  }
  return { card: extra ? { ...card, title: extra.title } : card, binding }
}
