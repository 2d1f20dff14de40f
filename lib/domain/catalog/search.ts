import type { Card } from './card'

export interface CardQuery {
  q?: string
  family?: string
  direction?: string
}

function textOf({ title, summary, family, direction, keywords = [], bindings }: Card): string {
  const classes = bindings.map((binding) => binding.class)
  return [title, summary, family, direction, ...keywords, ...classes].join(' ').toLowerCase()
}

export function searchCards(cards: readonly Card[], { q = '', family, direction }: CardQuery): Card[] {
  const words = q.toLowerCase().split(/\s+/)
  return cards
    .filter((card) => (!family || card.family === family) && (!direction || card.direction === direction))
    .filter((card) => words.every((word) => textOf(card).includes(word)))
}
