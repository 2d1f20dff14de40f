import type { Binding, BoundCard, Card, Offer } from '@/lib/catalog/card'
import { bindingFor, CARDS, recognise } from '@/lib/catalog/catalog'
import { describeConfig } from '@/lib/catalog/describe'
import { generateCard } from '@/lib/catalog/generate-card'
import { settingsCard, USE_A_REFERENCE, valuesIn, type DeclaredCard } from '@/lib/catalog/settings-card'
import type { Plugins } from '@/lib/connect/plugins'
import { isAdmin, type Caller } from '@/lib/connector/caller'
import { connectorClass, type Config } from '@/lib/connector/config'
import type { Plugin } from '@/lib/connector/plugin'
import type { Runtime } from '@/lib/runtime'
import { clusterOf } from './app'

const isConnector = ({ type }: Plugin): boolean => type === 'source' || type === 'sink'

function generated(plugins: Plugins, plugin: Plugin): BoundCard {
  return generateCard(plugin, plugins.definition(plugin.class) ?? [], plugins.list ?? [])
}

/** Only the definitions tell every secret, so a card's values leave the server only once those have cleared them. */
function declaredOffer(plugins: Plugins, id: string, declared: DeclaredCard): Offer {
  const config = { ...declared.fixed, 'connector.class': declared.class }
  const installed = plugins.list?.find((plugin) => plugin.class === declared.class && isConnector(plugin))
  const plugin = installed ?? { class: declared.class, type: describeConfig(config).direction, version: null }
  const { card, binding } = settingsCard(id, declared, generated(plugins, plugin))
  const withheld = { ...card, fields: [], bindings: [{ ...binding, rules: [], identity: undefined }] }
  if (plugins.list && !installed) return { card: withheld, missing: binding.artifact }
  if (!plugins.declaredSecrets(config)) return { card: withheld }
  const secret = valuesIn(declared).find((value) => plugins.secretKeys(value.config).has(value.key))
  if (!secret) return { card, binding }
  return { card: withheld, fault: `In the settings, cards.${id}.${secret.path.join('.')} ${USE_A_REFERENCE}.` }
}

const defines = (plugins: Plugins, className: string, key: string): boolean =>
  plugins.definition(className)?.some(({ name }) => name === key) ?? false

function curatedOffer(card: Card, plugins: Plugins): Offer {
  const { list } = plugins
  if (!list) return { card }
  const binding = bindingFor(card, list, (className, key) => defines(plugins, className, key))
  return binding ? { card, binding } : { card, missing: card.bindings[0]?.artifact }
}

/** A binding that fits only some of a class's configs, as on Camel's generic classes, does not cover the class. */
const isCovered = (plugin: Plugin, list: Plugin[]): boolean =>
  CARDS.some((card) => {
    const bindings = card.bindings.filter((binding) => binding.class === plugin.class && !binding.identity)
    return bindingFor({ ...card, bindings }, list)
  })

const cache = new WeakMap<Plugins, { generation: number; offers: Offer[] }>()

/** The settings' cards, then the curated ones, then one for each other connector plugin that is installed. */
export function cardsFor(app: Runtime, cluster: string): Offer[] {
  const { plugins } = clusterOf(app, cluster)
  const known = cache.get(plugins)
  if (known?.generation === plugins.generation) return known.offers

  const list = plugins.list ?? []
  const classes = new Map(list.filter(isConnector).map((plugin) => [plugin.class, plugin]))
  const offers = [
    ...Object.entries(app.settings.cards).map(([id, declared]) => declaredOffer(plugins, id, declared)),
    ...CARDS.map((card) => curatedOffer(card, plugins)),
    ...[...classes.values()]
      .filter((plugin) => !isCovered(plugin, list))
      .map((plugin) => generated(plugins, plugin))
      .sort((a, b) => a.card.title.localeCompare(b.card.title)),
  ]
  cache.set(plugins, { generation: plugins.generation, offers })
  return offers
}

/** The cards that a caller is offered, those that can be used first. */
export function listCards(app: Runtime, caller: Caller, cluster: string): Offer[] {
  const unusable = ({ missing, fault }: Offer): number => Number(Boolean(missing ?? fault))
  return cardsFor(app, cluster)
    .filter(({ card }) => !card.adminOnly || isAdmin(caller))
    .sort((a, b) => unusable(a) - unusable(b))
}

/** One card, with the definitions that its form needs loaded if Connect answers. */
export async function findOffer(app: Runtime, cluster: string, id: string): Promise<Offer | undefined> {
  const find = (): Offer | undefined => cardsFor(app, cluster).find(({ card }) => card.id === id)
  const card = find()?.card
  const undecided = card?.bindings.find(({ needsKey }) => needsKey)
  if (card && !card.origin && !undecided) return find()
  const declared = card?.origin === 'settings' ? app.settings.cards[id] : undefined
  const className = declared?.class ?? undecided?.class ?? id
  await clusterOf(app, cluster).plugins.ensure({ ...declared?.fixed, 'connector.class': className })
  return find()
}

/**
 * The card to edit a config with: the settings' card that shares the most fixed values with it, or else a curated one,
 * or else its plugin's generated one. Undefined if the plugin's definition is not at hand.
 */
export function cardForConfig(app: Runtime, cluster: string, config: Config): BoundCard | undefined {
  const { plugins } = clusterOf(app, cluster)
  const fixedCount = (card: Card): number => Object.keys(card.bindings[0]?.identity ?? {}).length
  const declared = cardsFor(app, cluster)
    .flatMap(({ card, binding }) => (card.origin === 'settings' && binding ? [card] : []))
    .sort((a, b) => fixedCount(b) - fixedCount(a))
  const isRead = ({ class: className, needsKey }: Binding): boolean =>
    !needsKey || !plugins.definition(className) || defines(plugins, className, needsKey)
  const curated = CARDS.map((card) => ({ ...card, bindings: card.bindings.filter(isRead) }))
  const bound = recognise(config, declared) ?? recognise(config, curated)
  if (bound) return bound
  const plugin = plugins.find(connectorClass(config))
  return plugin && isConnector(plugin) && plugins.definition(plugin.class) ? generated(plugins, plugin) : undefined
}
