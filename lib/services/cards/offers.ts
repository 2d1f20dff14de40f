import type { Plugins } from '@/lib/adapters/connect/plugins'
import type { Runtime } from '@/lib/adapters/runtime'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import { withAvro } from '@/lib/domain/catalog/avro'
import type { Binding, BoundCard, Card, Offer } from '@/lib/domain/catalog/card'
import { bindingFor, CARDS, fitsVersion, recognise } from '@/lib/domain/catalog/catalog'
import { describeConfig } from '@/lib/domain/catalog/describe'
import { withFormat } from '@/lib/domain/catalog/generated/format'
import { generateCard } from '@/lib/domain/catalog/generated/generate-card'
import {
  settingsCard,
  USE_A_REFERENCE,
  valuesIn,
  type DeclaredCard,
} from '@/lib/domain/catalog/generated/settings-card'
import { connectorClass, type Config } from '@/lib/domain/connector/config'
import type { Plugin } from '@/lib/domain/plugins/plugin'
import { pinIn } from '@/lib/domain/plugins/plugin-version'
import { clusterOf } from '@/lib/services/app'
import { curatedOffer, defines } from './curated-offer'

const isConnector = ({ type }: Plugin): boolean => type === 'source' || type === 'sink'

function generated(plugins: Plugins, plugin: Plugin, olderVersion?: string): BoundCard {
  const version = olderVersion ?? plugins.versions(plugin.class).at(-1) ?? null
  return generateCard({ ...plugin, version }, plugins.definition(plugin.class, olderVersion) ?? [], plugins.list ?? [])
}

function generatedOffer(plugins: Plugins, plugin: Plugin): Offer {
  const [bound, fault] = [generated(plugins, plugin), plugins.fault(plugin.class)]
  return fault ? { card: bound.card, fault } : bound
}

/** Only the definitions tell every secret, so a card's values leave the server only once those have cleared them. */
function declaredOffer(plugins: Plugins, id: string, declared: DeclaredCard): Offer {
  const config = { ...declared.fixed, 'connector.class': declared.class }
  const installed = plugins.list?.find((plugin) => plugin.class === declared.class && isConnector(plugin))
  const plugin = installed ?? { class: declared.class, type: describeConfig(config).direction, version: null }
  const pin = pinIn(config, '')
  const { card, binding } = settingsCard(
    id,
    declared,
    generated(plugins, plugin, plugins.olderVersion(plugin.class, pin)),
  )
  const withheld = { ...card, fields: [], bindings: [{ ...binding, rules: [], identity: undefined }] }
  if (plugins.list && !installed) return { card: withheld, missing: binding.artifact }
  if (!plugins.declaredSecrets(config)) return { card: withheld, fault: plugins.fault(plugin.class, pin) }
  const secret = valuesIn(declared).find((value) => plugins.secretKeys(value.config).has(value.key))
  if (!secret) return { card, binding }
  return { card: withheld, fault: `In the settings, cards.${id}.${secret.path.join('.')} ${USE_A_REFERENCE}.` }
}

/** A binding that fits only some of a class's configs, as on Camel's generic classes, does not cover the class. */
const isCovered = (plugin: Plugin, list: Plugin[], curated: Card[]): boolean =>
  curated.some((card) => {
    const bindings = card.bindings.filter((binding) => binding.class === plugin.class && !binding.identity)
    return bindingFor({ ...card, bindings }, list)
  })

/** A card with what only this cluster can add to it. */
function onCluster(app: Runtime, cluster: string, bound: BoundCard): BoundCard {
  const { settings, plugins } = clusterOf(app, cluster)
  return withAvro(withFormat(bound), settings.schemaRegistry, plugins.list ?? [])
}

const cache = new WeakMap<Plugins, { generation: number; offers: Offer[] }>()

/** The settings' cards, then the curated ones, then one for each other connector plugin that is installed. */
export function cardsFor(app: Runtime, cluster: string): Offer[] {
  const { plugins } = clusterOf(app, cluster)
  const known = cache.get(plugins)
  if (known?.generation === plugins.generation) return known.offers

  const list = plugins.list ?? []
  const classes = new Map(list.filter(isConnector).map((plugin) => [plugin.class, plugin]))
  // A release may give a curated card an id that the settings use already, and theirs has to go on working.
  const curated = CARDS.filter(({ id }) => !Object.hasOwn(app.settings.cards, id))
  const offers = [
    ...Object.entries(app.settings.cards).map(([id, declared]) => declaredOffer(plugins, id, declared)),
    ...curated.map((card) => curatedOffer(card, plugins)),
    ...[...classes.values()]
      .filter((plugin) => !isCovered(plugin, list, curated))
      .map((plugin) => generatedOffer(plugins, plugin))
      .sort((a, b) => a.card.title.localeCompare(b.card.title)),
  ].map((offer) =>
    offer.binding ? { ...offer, ...onCluster(app, cluster, { ...offer, binding: offer.binding }) } : offer,
  )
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
  const { plugins } = clusterOf(app, cluster)
  const unasked = card?.bindings.filter((each) => plugins.find(each.class) && !plugins.classes.of(each.class))
  await Promise.all(unasked?.map((each) => plugins.classes.load(each.class)) ?? [])
  const undecided = card?.bindings.find(({ needsKey }) => needsKey)
  if (card && !card.origin && !undecided) return find()
  const declared = card?.origin === 'settings' ? app.settings.cards[id] : undefined
  const className = declared?.class ?? undecided?.class ?? id
  await plugins.ensure({ ...declared?.fixed, 'connector.class': className })
  return find()
}

/**
 * The card to edit a config with: the settings' card that shares the most fixed values with it, or else a curated one,
 * or else its plugin's generated one, each for the version that it pins. Undefined if the plugin's definition is not at hand.
 */
export function cardForConfig(app: Runtime, cluster: string, config: Config): BoundCard | undefined {
  const { plugins } = clusterOf(app, cluster)
  const fixedCount = (card: Card): number => Object.keys(card.bindings[0]?.identity ?? {}).length
  const declared = cardsFor(app, cluster)
    .flatMap(({ card, binding }) => (card.origin === 'settings' && binding ? [card] : []))
    .sort((a, b) => fixedCount(b) - fixedCount(a))
  const plugin = plugins.find(connectorClass(config))
  const older = plugins.olderVersion(connectorClass(config), pinIn(config, ''))
  const isRead = ({ class: className, needsKey }: Binding): boolean =>
    !needsKey || !plugins.definition(className, older) || defines(plugins, className, needsKey, older)
  const fits = (binding: Binding): boolean => isRead(binding) && (older === undefined || fitsVersion(binding, older))
  const curated = CARDS.map((card) => ({ ...card, bindings: card.bindings.filter(fits) }))
  const own =
    plugin && isConnector(plugin) && plugins.definition(plugin.class, older)
      ? (): BoundCard => generated(plugins, plugin, older)
      : undefined
  const fromSettings = recognise(config, declared)
  if (!fromSettings) {
    const bound = recognise(config, curated) ?? own?.()
    return bound && onCluster(app, cluster, bound)
  }
  const { id } = fromSettings.card
  return older && own ? settingsCard(id, app.settings.cards[id]!, own()) : fromSettings
}
