import { Problem } from '@/lib/base/problem'
import { requireAdmin } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { BoundCard, Offer } from '@/lib/domain/catalog/card'
import { usableBindings } from '@/lib/domain/catalog/editing/choose-binding'
import type { Config } from '@/lib/domain/connector/config'
import { clusterOf, type App } from '@/lib/services/app'
import { cardForConfig, findOffer, listCards } from './offers'

export type CardSummary = ReturnType<typeof summarise>

function summarise(offer: Offer) {
  const { card, binding, missing, fault } = offer
  return {
    id: card.id,
    title: card.title,
    summary: card.summary,
    family: card.family,
    direction: card.direction,
    origin: card.origin ?? ('curated' as const),
    class: (binding ?? card.bindings[0])?.class,
    ready: Boolean(binding),
    bindings: usableBindings(offer).map(({ id }) => id),
    untested: (binding ?? card.bindings[0])?.untested ?? null,
    missing: missing ?? null,
    fault: fault ?? null,
  }
}

export const cardSummaries = (app: App, caller: Caller, cluster: string): CardSummary[] =>
  listCards(app, caller, cluster).map(summarise)

/** `bindingId` chooses another of the cluster's bindings than its default. */
export async function getCard(
  app: App,
  caller: Caller,
  cluster: string,
  id: string,
  bindingId?: string,
): Promise<Offer> {
  const offer = await findOffer(app, cluster, id)
  if (!offer) throw new Problem('not-found', `There is no card "${id}" on ${cluster}.`)
  if (offer.card.adminOnly) requireAdmin(caller)
  if (bindingId === undefined) return offer
  const usable = usableBindings(offer)
  const binding = usable.find((each) => each.id === bindingId)
  if (binding) return { ...offer, binding }
  const there = usable.map((each) => each.id).join(', ') || 'none'
  throw new Problem('not-found', `The card "${id}" has no binding "${bindingId}" on ${cluster}. It has: ${there}.`)
}

/** The card for a config that may never have been saved, whose plugin's definition is then still to be fetched. */
export async function matchCard(app: App, cluster: string, config: Config): Promise<BoundCard | undefined> {
  await clusterOf(app, cluster).plugins.ensure(config)
  return cardForConfig(app, cluster, config)
}
