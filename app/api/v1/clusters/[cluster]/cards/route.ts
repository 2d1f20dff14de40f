import { api } from '@/lib/http/api'
import { listCards } from '@/lib/registry/cards'

export const GET = api<{ cluster: string }>(({ app, caller, params }) => {
  const items = listCards(app, caller, params.cluster).map(({ card, binding, missing, fault }) => ({
    id: card.id,
    title: card.title,
    summary: card.summary,
    family: card.family,
    direction: card.direction,
    origin: card.origin ?? 'curated',
    class: (binding ?? card.bindings[0])?.class,
    ready: Boolean(binding),
    missing: missing ?? null,
    fault: fault ?? null,
  }))
  return Response.json({ items, total: items.length })
})
