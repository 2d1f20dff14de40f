'use client'

import { ChevronLeft, ChevronRight, RotateCw } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useOptimistic, useState, useTransition, type ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Button, LinkButton } from '@/components/ui/button'
import { Switch } from '@/components/ui/input'
import { Card } from '@/components/ui/panel'
import { counted } from '@/lib/base/text'
import { pathWith, recordsPath } from '@/lib/contract/paths'
import type { RecordsPage } from '@/lib/contract/schemas/records'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { NoRecords } from './no-records'
import type { RecordsSearch } from './query'
import { ReadFailure } from './read-failure'
import { RecordControls } from './record-controls'
import { RecordList } from './record-list'
import { RowsSkeleton } from './rows-skeleton'
import { useRecords } from './use-records'

const JUMPED = 'Records have come faster than this page can list them, so it has skipped to the latest.'

export function RecordsView({ address, search }: { address: ConnectorKey; search: RecordsSearch }): ReactNode {
  const router = useRouter()
  const [chosen, choose] = useOptimistic(search)
  const [, startTransition] = useTransition()
  const { data: page, error, isFetching, refetch } = useRecords(address, search)
  // The choices stay on offer while a read is under way, and when it fails.
  const [topics, setTopics] = useState<RecordsPage['topics']>([])
  if (page && page.topics !== topics) setTopics(page.topics)

  const { topic, partition, offset, time, cursor, follow } = search
  const hrefOf = (next: RecordsSearch): string => pathWith(recordsPath(address), next)
  const change = (next: RecordsSearch): void =>
    startTransition(() => {
      choose(next)
      router.push(hrefOf(next), { scroll: false })
    })
  // Whoever names a place to start reads on from it, so that record comes first.
  const forward = Boolean(offset ?? time)
  const notes = [...(page?.notes ?? []), ...(page?.jumped ? [JUMPED] : [])]
  const older = page?.older && { label: 'Older', cursor: page.older }
  const newer = page && !page.caughtUp && !follow && { label: 'Newer', cursor: page.newer }
  const [back, onward] = forward ? [older, newer] : [newer, older]

  return (
    <div className="space-y-4">
      {topics.length > 0 && (
        <div className="flex flex-wrap items-end gap-x-6 gap-y-3">
          <RecordControls search={chosen} topics={topics} onChange={change} />
          <div className="flex items-center justify-between gap-4 max-sm:w-full">
            <label className="flex items-center gap-2 font-medium">
              <Switch
                checked={Boolean(chosen.follow)}
                onChange={({ target }) => change({ topic, partition, follow: target.checked ? 'true' : undefined })}
              />
              Follow
            </label>
            <Button loading={isFetching && !follow} disabled={Boolean(follow)} onClick={() => refetch()}>
              <RotateCw aria-hidden />
              Refresh
            </Button>
          </div>
        </div>
      )}
      {error ? (
        <ReadFailure what="records" problem={error} onRetry={() => refetch()}>
          {Object.values(search).some(Boolean) && <LinkButton href={hrefOf({})}>Start over</LinkButton>}
        </ReadFailure>
      ) : !page ? (
        <RowsSkeleton label="Reading records" />
      ) : (
        <>
          {notes.length > 0 && (
            <Alert>
              {notes.map((note) => (
                <p key={note}>{note}</p>
              ))}
            </Alert>
          )}
          <Card className="overflow-hidden">
            {page.items.length === 0 ? (
              <NoRecords page={page} search={search} />
            ) : (
              <RecordList
                key={hrefOf({ ...search, follow: undefined })}
                records={forward ? page.items.toReversed() : page.items}
                mixed={!topic && topics.length > 1}
                openFirst={!follow && !cursor}
              />
            )}
          </Card>
          <nav aria-label="Pages" className="flex min-h-8 flex-wrap items-center gap-2">
            <p className="mr-auto text-[13px] text-muted tabular-nums">
              {page.items.length > 0 &&
                `${counted(page.items.length, 'record')}, ${forward ? 'oldest' : 'newest'} first. `}
              {page.items.length > 0 && 'The audit trail notes that you looked.'}
            </p>
            {(forward || cursor) && (
              <LinkButton size="sm" href={hrefOf({ topic, partition })}>
                Latest
              </LinkButton>
            )}
            {[back, onward].map(
              (step) =>
                step && (
                  <LinkButton
                    key={step.label}
                    size="sm"
                    href={hrefOf({ ...search, cursor: step.cursor, follow: undefined })}
                  >
                    {step === back && <ChevronLeft aria-hidden />}
                    {step.label}
                    {step === onward && <ChevronRight aria-hidden />}
                  </LinkButton>
                ),
            )}
          </nav>
        </>
      )}
    </div>
  )
}
