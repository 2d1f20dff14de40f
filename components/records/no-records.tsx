import { Inbox } from 'lucide-react'
import type { ReactNode } from 'react'
import { EmptyState } from '@/components/ui/empty-state'
import type { RecordsPage } from '@/lib/contract/schemas/records'
import type { RecordsSearch } from './query'

function wordsFor(
  { topics, notes, older }: RecordsPage,
  { offset, time, cursor, follow }: RecordsSearch,
): [string, string] {
  if (topics.length === 0)
    return [
      'No topic is known yet',
      'A topic is listed once the connector names it, or Kafka Connect reports that it has used it.',
    ]
  if (follow) return ['Waiting for records', 'They appear here as they are committed.']
  if (offset ?? time ?? cursor) return ['No records from here on', 'Go to the latest ones, or start somewhere else.']
  if (older) return ['No committed record at the end of the topic', 'There may be older ones.']
  const why = notes.length > 0 ? '' : 'Nothing has been committed, or retention has removed it. '
  return ['No records', `${why}Turn on Follow to see them as they arrive.`]
}

export function NoRecords({ page, search }: { page: RecordsPage; search: RecordsSearch }): ReactNode {
  const [title, advice] = wordsFor(page, search)
  return (
    <EmptyState icon={Inbox} title={title}>
      {advice}
    </EmptyState>
  )
}
