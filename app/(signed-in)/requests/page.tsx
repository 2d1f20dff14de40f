import { Inbox } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { HeldList } from '@/components/requests/held-list'
import { STATUSES } from '@/components/requests/labels'
import { RequestList } from '@/components/requests/request-list'
import { LiveRefresh } from '@/components/shell/live-refresh'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-header'
import { Card } from '@/components/ui/panel'
import { SegmentedLinks } from '@/components/ui/segmented-links'
import { withQuery } from '@/lib/contract/paths'
import { REQUEST_DAYS, REQUEST_STATUSES } from '@/lib/contract/schemas/request'
import { pageContext } from '@/lib/entry/auth/page-context'
import { listRequests } from '@/lib/services/requests/read'

export const metadata: Metadata = { title: 'Requests' }

const LIMIT = 100

const querySchema = z.object({
  status: z.enum(REQUEST_STATUSES).catch('open'),
  mine: z.stringbool().catch(false),
  offset: z.coerce.number().int().min(0).catch(0),
})

export default async function RequestsPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const { status, mine, offset } = querySchema.parse(await searchParams)
  const { items, total, counts, held } = listRequests(app, caller, { status, mine, offset, limit: LIMIT })
  const showsHeld = status === 'open' && offset === 0 && held.length > 0
  const href = (changes: Record<string, string | null>): string =>
    withQuery('/requests', '', { status, mine: mine ? 'true' : null, ...changes })

  return (
    <>
      <LiveRefresh />
      <PageHeader
        title="Requests"
        description="Changes that wait for a reviewer, and deletions and outside writes that wait for an admin."
      />
      <div className="mb-4 flex flex-wrap justify-between gap-2">
        <SegmentedLinks
          label="Status"
          segments={REQUEST_STATUSES.map((each) => ({
            href: href({ status: each }),
            label: STATUSES[each].filter,
            count: counts[each] + (each === 'open' ? held.length : 0),
            current: each === status,
          }))}
        />
        <SegmentedLinks
          label="Author"
          segments={[
            { href: href({ mine: null }), label: 'Everyone’s', current: !mine },
            { href: href({ mine: 'true' }), label: 'Mine', current: mine },
          ]}
        />
      </div>
      {showsHeld && (
        <div className="mb-4">
          <HeldList held={held} />
        </div>
      )}
      <Card className="overflow-hidden empty:hidden">
        {items.length > 0 ? (
          <RequestList requests={items} />
        ) : showsHeld ? null : (
          <EmptyState
            icon={Inbox}
            title={`No ${status} requests`}
            action={<LinkButton href="/registry">Go to the registry</LinkButton>}
          >
            {status === 'open'
              ? 'A change that needs review appears here when it is saved.'
              : `They are listed for ${REQUEST_DAYS} days, and history keeps their steps.`}
          </EmptyState>
        )}
      </Card>
      <div className="mt-4 flex justify-end gap-2">
        {offset > 0 && <LinkButton href={href({ offset: String(Math.max(0, offset - LIMIT)) })}>Newer</LinkButton>}
        {offset + LIMIT < total && <LinkButton href={href({ offset: String(offset + LIMIT) })}>Older</LinkButton>}
      </div>
    </>
  )
}
