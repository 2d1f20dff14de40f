import type { RecordsPage } from '@/lib/contract/schemas/records'

/** Following drops the oldest answers once this many records are newer. */
export const KEPT_RECORDS = 200

/** What the page shows: one answer, or several while it follows. */
export interface ShownRecords extends RecordsPage {
  /** The answers that `items` are from, the newest first. */
  answers: Pick<RecordsPage, 'items' | 'older'>[]
  /** Following fell behind, and went to the latest records. */
  jumped: boolean
}

export const shownOf = (page: RecordsPage, jumped = false): ShownRecords => ({ ...page, answers: [page], jumped })

/** Answers are dropped whole, so that `older` always leads to the record before the last one that is shown. */
export function withNewer(shown: ShownRecords, page: RecordsPage): ShownRecords {
  const all = page.items.length > 0 ? [page, ...shown.answers] : shown.answers
  const newerThan = (index: number): number => all.slice(0, index).reduce((sum, { items }) => sum + items.length, 0)
  const answers = all.filter((_, index) => newerThan(index) < KEPT_RECORDS)
  return {
    ...shown,
    answers,
    items: answers.flatMap(({ items }) => items),
    older: answers.at(-1)!.older,
    newer: page.newer,
    notes: [...new Set([...page.notes, ...shown.notes])].slice(0, 5),
  }
}
