import type { Offer } from '@/lib/catalog/card'
import { requireAdmin } from '@/lib/connector/access'
import type { Caller } from '@/lib/connector/caller'
import { Problem } from '@/lib/connector/problem'
import type { App } from './app'
import { findOffer, listCards } from './cards'

export type CardSummary = ReturnType<typeof summarise>

function summarise({ card, binding, missing, fault }: Offer) {
  return {
    id: card.id,
    title: card.title,
    summary: card.summary,
    family: card.family,
    direction: card.direction,
    origin: card.origin ?? ('curated' as const),
    class: (binding ?? card.bindings[0])?.class,
    ready: Boolean(binding),
    missing: missing ?? null,
    fault: fault ?? null,
  }
}

export const cardSummaries = (app: App, caller: Caller, cluster: string): CardSummary[] =>
  listCards(app, caller, cluster).map(summarise)

export async function getCard(app: App, caller: Caller, cluster: string, id: string): Promise<Offer> {
  const offer = await findOffer(app, cluster, id)
  if (!offer) throw new Problem('not-found', `There is no card "${id}" on ${cluster}.`)
  if (offer.card.adminOnly) requireAdmin(caller)
  return offer
}
