'use client'

import { keepPreviousData } from '@tanstack/react-query'
import { RefreshCw } from 'lucide-react'
import { useRef, useState, type ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { callApi } from '@/components/ui/call-api'
import { Panel } from '@/components/ui/panel'
import { RelativeTime } from '@/components/ui/relative-time'
import { Skeleton } from '@/components/ui/skeleton'
import { useApi } from '@/components/ui/use-api'
import { dryRunOf } from '@/lib/contract/client'
import { offsetRoutes } from '@/lib/contract/routes/offsets'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { OffsetEdit, OffsetOrder } from '@/lib/domain/offsets/offsets'
import { offsetRows } from '@/lib/domain/offsets/ranges'
import { ChangeDialog, type Proposal } from './change-dialog'
import { OffsetRows, type TypedOffsets } from './offset-rows'
import { isStopped, GuideSteps, type ConnectorCondition } from './steps'

const NO_CHANGE = 'That would leave the offsets as they are.'

interface GuideProps {
  address: ConnectorKey
  standing: ConnectorCondition
  refusals: Record<'operate' | 'stop' | 'change', string | null>
  /** The history event whose earlier offsets are offered. */
  restore?: string
}

export function OffsetsGuide({ address, standing, refusals, restore }: GuideProps): ReactNode {
  const stopped = isStopped(standing)
  // The offsets are read on arrival, on request, and when the connector stops or starts. They are never polled.
  const reading = useApi(
    offsetRoutes.getOffsets,
    { params: address },
    { stamp: stopped, placeholderData: keepPreviousData },
  )
  const { error: problem, isFetching: loading } = reading
  const view = problem ? undefined : reading.data
  const reload = (): void => void reading.refetch()
  const rows = useRef<HTMLDivElement>(null)
  const [typed, setTyped] = useState<{ over: typeof view; drafts: TypedOffsets }>()
  const [proposal, setProposal] = useState<Proposal>()
  const [checking, setChecking] = useState(false)
  const [changed, setChanged] = useState(false)
  const [error, setError] = useState<string>()
  const entries = view ? offsetRows(view) : []
  // What was typed goes with the reading that it was typed over, so that it never passes for Connect's value.
  const drafts = typed && typed.over === view ? typed.drafts : {}
  const refusal = refusals.change ?? (stopped ? null : 'Stop the connector first.')
  const gate = { disabled: !view || loading || checking, disabledReason: refusal }

  async function propose(order: OffsetOrder): Promise<void> {
    const body = { ...order, version: view!.version }
    setChecking(true)
    const answer = await callApi(dryRunOf(offsetRoutes.changeOffsets), {
      params: address,
      body: { ...body, dryRun: true },
    })
    setChecking(false)
    setError(!answer.ok ? answer.problem.detail : answer.data.changes.length === 0 ? NO_CHANGE : undefined)
    if (answer.ok && answer.data.changes.length > 0) setProposal({ body, ...answer.data })
    if (!answer.ok && answer.problem.status === 412) reload()
  }

  function review(): void {
    const wrong = rows.current?.querySelector<HTMLElement>('[aria-invalid]')
    if (wrong) return wrong.focus()
    const changes = entries.flatMap(({ id, partition }): OffsetEdit | [] => {
      const text = drafts[id]?.trim()
      if (text === undefined) return []
      if (view!.kind === 'source') return { id, offset: text || null }
      return { partition, offset: text ? `{"kafka_offset":${text}}` : null }
    })
    if (changes.length > 0) void propose({ changes })
    else setError('Edit an offset first.')
  }

  function close(): void {
    setProposal(undefined)
    reload()
  }

  return (
    <>
      {refusals.change ? (
        <Alert tone="neutral" title="View only">
          {refusals.change}
        </Alert>
      ) : (
        <GuideSteps {...{ address, standing, refusals, changed }} onStop={() => setChanged(false)} />
      )}
      {restore && !changed && (
        <Alert
          title="Earlier offsets from history"
          action={
            <Button size="sm" {...gate} onClick={() => propose({ restore })}>
              Compare and put back
            </Button>
          }
        >
          You see what would change before anything does.
        </Alert>
      )}
      {error && <Alert tone="danger">{error}</Alert>}
      <Panel
        flush
        title="In Kafka Connect"
        description={
          view && (
            <>
              Read <RelativeTime time={view.readAt} />
            </>
          )
        }
        actions={
          <Button size="sm" loading={loading} onClick={reload}>
            <RefreshCw aria-hidden />
            Refresh
          </Button>
        }
      >
        {!view && !problem && <Skeleton className="m-5 h-16" />}
        {problem && (
          <Alert tone="warning" title="The offsets cannot be shown" className="m-4">
            {problem.detail}
          </Alert>
        )}
        {view?.rangesProblem && (
          <Alert tone="warning" className="m-4">
            {view.rangesProblem}
          </Alert>
        )}
        {view && entries.length === 0 && (
          <p className="px-5 py-8 text-center text-muted">This connector has no offsets.</p>
        )}
        {view && entries.length > 0 && (
          <div ref={rows}>
            <OffsetRows
              kind={view.kind}
              rows={entries}
              drafts={refusal || loading ? undefined : drafts}
              onDraft={(id, text) => {
                setTyped({ over: view, drafts: { ...drafts, [id]: text } })
                setError(undefined)
              }}
            />
            <div className="flex flex-wrap justify-end gap-2 border-t px-4 py-3 sm:px-5">
              <Button {...gate} onClick={() => propose({ reset: true })}>
                Reset all
              </Button>
              <Button {...gate} variant="primary" onClick={review}>
                Review changes
              </Button>
            </div>
          </div>
        )}
      </Panel>
      {proposal && (
        <ChangeDialog
          address={address}
          proposal={proposal}
          onClose={close}
          onDone={() => {
            setChanged(true)
            close()
          }}
        />
      )}
    </>
  )
}
