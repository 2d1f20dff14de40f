import type { CardField } from '@/lib/domain/catalog/card'
import { isFilter, stepKeys, type Chain } from '@/lib/domain/catalog/chain'
import { fieldFromDefinition } from '@/lib/domain/catalog/generated/fields'
import { splitList, type Config } from '@/lib/domain/connector/config'
import type { KeyDefinition } from '@/lib/domain/plugins/plugin'
import { HIDDEN } from '@/lib/domain/secrets/secrets'

interface ChainStepInput {
  guided: Config
  chain: Chain
  alias: string
  definitions: KeyDefinition[]
  /** The guided keys as they were when the step appeared. */
  opened: Config
  askType: boolean
}

/** A step's fields, each with its whole key as its id: the plugin's own, those it does not define, and its condition. */
export function stepFields({ guided, chain, alias, definitions, opened, askType }: ChainStepInput): CardField[] {
  const prefix = `${chain}.${alias}.`
  const type: CardField = { id: `${prefix}type`, label: 'Class', kind: 'text', required: 'always' }
  const own = definitions.map((definition) => ({ ...fieldFromDefinition(definition), id: prefix + definition.name }))

  const predicates = splitList(guided.predicates)
  const [predicate, negate] = [`${prefix}predicate`, `${prefix}negate`]
  const condition: CardField[] = []
  const filter = chain === 'transforms' && isFilter(guided, alias)
  if (filter || (chain === 'transforms' && (predicates.length > 0 || predicate in guided))) {
    const choices = [
      { value: '', label: filter ? 'Choose a predicate…' : 'Every record' },
      ...predicates.map((value) => ({ value, label: `Records that match ${value}` })),
    ]
    const help = `A Filter drops the records that it applies to.${predicates.length > 0 ? '' : ' Add a predicate below, then choose it here.'}`
    condition.push({
      id: predicate,
      label: 'Apply to',
      kind: 'choice',
      choices,
      ...(filter && { required: 'always', help }),
    })
  }
  if (chain === 'transforms' && (guided[predicate] || negate in guided))
    condition.push({ id: negate, label: 'Apply to the other records instead', kind: 'switch' })

  const known = new Set([type, ...own, ...condition].map(({ id }) => id))
  // A condition that has been taken away does not come back as a plain key.
  if (chain === 'transforms') known.add(predicate).add(negate)
  const others = [...new Set([...stepKeys(opened, chain, alias), ...stepKeys(guided, chain, alias)])]
    .filter((key) => !known.has(key))
    .map((id): CardField => ({ id, label: id.slice(prefix.length), kind: opened[id] === HIDDEN ? 'secret' : 'text' }))
  const all = [...(askType ? [type] : []), ...own.filter(({ id }) => id !== type.id), ...others, ...condition]
  return all.filter(({ id }, index) => all.findLastIndex((other) => other.id === id) === index)
}
