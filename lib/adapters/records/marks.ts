import { allMarks, type Marks } from '@/lib/domain/secrets/marks'
import { checkedRow, type Stored } from './replay'
import type { SaveRequest } from './request'

/** The keys that are marked as secret for a name today. Without a record of ours, the last one's marks hold. */
export function marksOf(stored: Stored): string[] {
  const row = checkedRow(stored)
  if (row?.kind === 'record') return row.record.markedSecret ?? []
  return allMarks(stored.claim?.record.markedSecret, stored.removed?.record?.markedSecret)
}

/** The marks that hold for the config which a request proposes: its own, and the `later` ones that it does not lift. */
export function proposalMarks({ base, markedSecret }: SaveRequest, later: Marks): string[] {
  return allMarks(
    markedSecret,
    later.filter((key) => !base?.markedSecret?.includes(key)),
  )
}
