'use client'

import { keepPreviousData } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTraffic } from '@/components/traffic/use-traffic'
import { Skeleton } from '@/components/ui/skeleton'
import { useApi } from '@/components/ui/use-api'
import { deadLetterRoutes } from '@/lib/contract/routes/dead-letters'
import type { TrafficView } from '@/lib/contract/schemas/traffic'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { DeadLetterDetail } from './dead-letter-detail'
import { SetAsideButton } from './set-aside-button'

interface StoppingRecordProps {
  address: ConnectorKey
  task: number
  traffic: TrafficView
  /** Why the caller may not set it aside. */
  refusal: string | null
}

/** The record that a failed task stopped at. All tasks share one request. */
export function StoppingRecord({ address, task, traffic, refusal }: StoppingRecordProps): ReactNode {
  const count = useTraffic(address, traffic).deadLetters
  const { data, error } = useApi(
    deadLetterRoutes.listStoppingRecords,
    { params: address },
    { stamp: count, placeholderData: keepPreviousData },
  )
  if (error)
    return <p className="text-[13px] text-muted">Patchbay cannot tell whether a record stopped it. {error.detail}</p>
  if (!data) return <Skeleton className="w-64" />
  const letter = data.items.find((each) => each.task === task)
  if (!letter && data.unread) return <SetAsideButton {...{ address, refusal }} />
  if (!letter) return <p className="text-[13px] text-muted">No dead letter is known for this failure.</p>
  return (
    <section
      aria-label={`The record that stopped task ${task}`}
      className="mt-3 space-y-3 rounded-lg border bg-canvas p-3 sm:p-4"
    >
      <h3 className="font-semibold">The record that stopped it</h3>
      <DeadLetterDetail address={address} letter={letter} />
      {letter.hint && <p className="text-[13px]">{letter.hint}</p>}
      <SetAsideButton {...{ address, letter, refusal }} />
    </section>
  )
}
