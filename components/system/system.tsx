'use client'

import { RefreshCw } from 'lucide-react'
import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { PageHeader } from '@/components/ui/page-header'
import { Card } from '@/components/ui/panel'
import { RelativeTime } from '@/components/ui/relative-time'
import { Skeleton } from '@/components/ui/skeleton'
import { tally, type Checkup } from '@/lib/contract/schemas/checkup'
import { Faults, Passed } from './findings'
import { useCheckup, type BannerState } from './use-checkup'

const HEADLINES = {
  danger: { tone: 'danger', title: 'Something needs mending now' },
  warning: { tone: 'warning', title: 'No danger, but some warnings' },
  ok: { tone: 'success', title: 'All is well' },
} as const

function Checking(): ReactNode {
  return (
    <div role="status" aria-label="Checking" className="space-y-5">
      <Skeleton className="h-17 rounded-lg" />
      <Card className="divide-y">
        {[0, 1, 2, 3].map((row) => (
          <div key={row} className="space-y-2.5 px-4 py-4 sm:px-5">
            <Skeleton className="w-56" />
            <Skeleton className="max-w-xl" />
            <Skeleton className="max-w-md" />
          </div>
        ))}
      </Card>
    </div>
  )
}

function Results({ checkup }: { checkup: Checkup }): ReactNode {
  const at = (level: Checkup['level']) => checkup.findings.filter((finding) => finding.level === level)
  return (
    <div className="space-y-5">
      <Alert {...HEADLINES[checkup.level]}>
        {tally(checkup)}. Checked <RelativeTime time={checkup.at} />.
      </Alert>
      <Faults level="danger" findings={at('danger')} />
      <Faults level="warning" findings={at('warning')} />
      <Passed findings={at('ok')} />
    </div>
  )
}

export function System(initial: BannerState): ReactNode {
  const { result, checkAgain } = useCheckup(initial)
  return (
    <>
      <PageHeader
        title="System"
        description="The settings, the services and the topics, as patchbay doctor checks them."
        actions={
          <Button loading={!result} onClick={checkAgain}>
            <RefreshCw aria-hidden />
            Check again
          </Button>
        }
      />
      {!result ? (
        <Checking />
      ) : result.ok ? (
        <Results checkup={result.data} />
      ) : (
        <Alert tone="danger" title="The checks did not run">
          {result.problem.detail} In a terminal, <code>patchbay doctor</code> works without this server.
        </Alert>
      )}
    </>
  )
}
