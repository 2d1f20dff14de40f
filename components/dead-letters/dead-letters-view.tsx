'use client'

import { keepPreviousData } from '@tanstack/react-query'
import { ChevronRight, Inbox } from 'lucide-react'
import type { ReactNode } from 'react'
import { ReadFailure } from '@/components/records/read-failure'
import { RowsSkeleton } from '@/components/records/rows-skeleton'
import { useTraffic } from '@/components/traffic/use-traffic'
import { Alert } from '@/components/ui/alert'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Card, Panel } from '@/components/ui/panel'
import { useApi } from '@/components/ui/use-api'
import { counted } from '@/lib/base/text'
import { deadLettersPath, pathWith } from '@/lib/contract/paths'
import { deadLetterRoutes } from '@/lib/contract/routes/dead-letters'
import type { DeadLetterPage } from '@/lib/contract/schemas/dead-letters'
import type { TrafficView } from '@/lib/contract/schemas/traffic'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { CauseList } from './cause-list'
import { DeadLetterRow } from './dead-letter-row'
import type { DeadLettersSearch } from './query'
import { Toolbar } from './toolbar'

const NONE = {
  open: 'No dead letters to deal with',
  'dealt-with': 'None is marked as dealt with',
  all: 'No dead letters',
}

function Notices({ total, upperBound, partial, problem, withheld }: DeadLetterPage): ReactNode {
  const bound = upperBound && Boolean(total) && `There are up to ${counted(total ?? 0, 'dead letter')}`
  return (
    <>
      {(problem || bound) && (
        <Alert tone="warning" title={bound}>
          {problem} {bound && "The count comes from offsets, so it may include repeats and other sinks' records."}
        </Alert>
      )}
      {partial && <Alert>Only the newest part of the topic is listed and counted. The download has all of it.</Alert>}
      {withheld && !upperBound && Boolean(total) && (
        <Alert title="You see counts, positions and kinds of failure">{withheld}</Alert>
      )}
    </>
  )
}

interface ViewProps {
  address: ConnectorKey
  search: DeadLettersSearch
  /** The list is read again when this changes, as it is when the count does. */
  stamp: string
  traffic: TrafficView
}

export function DeadLettersView({ address, search, stamp, traffic }: ViewProps): ReactNode {
  const count = useTraffic(address, traffic).deadLetters
  const {
    data: page,
    error,
    isPlaceholderData,
    refetch,
  } = useApi(
    deadLetterRoutes.listDeadLetters,
    { params: address, query: search },
    { stamp: [stamp, count], placeholderData: keepPreviousData },
  )
  const hrefOf = (changes: DeadLettersSearch): string =>
    pathWith(deadLettersPath(address), { ...search, cursor: undefined, ...changes })
  const narrowed = search.cause ?? search.cursor
  const widen = narrowed && <LinkButton href={hrefOf({ cause: undefined })}>Show the newest of all causes</LinkButton>
  if (error)
    return (
      <ReadFailure what="dead letters" problem={error} onRetry={() => refetch()}>
        {widen}
      </ReadFailure>
    )
  if (!page) return <RowsSkeleton label="Reading dead letters" />

  const { items, causes, moreCauses, next, markRefusal, resendRefusal, deadLetterTopic, total } = page
  return (
    <div aria-busy={isPlaceholderData} className="space-y-4">
      <Toolbar {...{ address, search, page }} stale={isPlaceholderData} />
      <Notices {...page} />
      {causes.length > 0 && (
        <CauseList {...{ causes, moreCauses }} chosen={search.cause} hrefOf={(cause) => hrefOf({ cause })} />
      )}
      {items.length > 0 && (
        <Panel
          flush
          title="Records"
          description={<span className="wrap-anywhere">Kept in {deadLetterTopic}, newest first</span>}
        >
          <ol aria-label="Dead letters" className="divide-y">
            {items.map((letter) => (
              <DeadLetterRow
                key={letter.id}
                {...{ address, letter, markRefusal, resendRefusal }}
                startOpen={items.length === 1}
              />
            ))}
          </ol>
        </Panel>
      )}
      {items.length === 0 && (total === 0 || narrowed) && (
        <Card>
          <EmptyState
            icon={Inbox}
            title={total === 0 ? NONE[search.status ?? 'open'] : 'None is left here'}
            action={widen}
          >
            A record that the sink fails on is copied to {deadLetterTopic}, and appears on this page by itself.
          </EmptyState>
        </Card>
      )}
      {(search.cursor ?? next) && (
        <nav aria-label="Pages" className="flex justify-end gap-2">
          {search.cursor && (
            <LinkButton size="sm" href={hrefOf({})}>
              Newest
            </LinkButton>
          )}
          {next && (
            <LinkButton size="sm" href={hrefOf({ cursor: next })}>
              Older
              <ChevronRight aria-hidden />
            </LinkButton>
          )}
        </nav>
      )}
    </div>
  )
}
