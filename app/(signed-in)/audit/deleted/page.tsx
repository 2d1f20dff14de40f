import { Lock, Trash2 } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { auditQuerySchema } from '@/components/history/query'
import { RestoreButton } from '@/components/history/restore-button'
import { LiveRefresh } from '@/components/shell/live-refresh'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Link } from '@/components/ui/link'
import { PageHeader } from '@/components/ui/page-header'
import { Card } from '@/components/ui/panel'
import { RelativeTime } from '@/components/ui/relative-time'
import { SearchBox } from '@/components/ui/search-box'
import { historyPath } from '@/lib/contract/schemas/history'
import { isAdmin } from '@/lib/domain/access/caller'
import { pageContext } from '@/lib/entry/auth/page-context'
import { listDeleted } from '@/lib/services/history/restore-deleted'

export const metadata: Metadata = { title: 'Deleted connectors' }

const SHOWN = 100

export default async function DeletedPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const trail = <LinkButton href="/audit?action=delete">See deletions in the audit trail</LinkButton>
  if (!isAdmin(caller)) return <EmptyState icon={Lock} heading="h1" title="Restoring needs an admin" action={trail} />

  const { q = '' } = auditQuerySchema.parse(await searchParams)
  const deleted = listDeleted(app, caller).filter(({ name }) => name.toLowerCase().includes(q.toLowerCase()))
  return (
    <>
      <LiveRefresh />
      <PageHeader
        title="Deleted connectors"
        description="Each can be restored until its name is used again."
        breadcrumbs={[{ href: '/audit', label: 'Audit trail' }]}
      />
      <SearchBox label="Search deleted connectors" className="mb-4" />
      <Card>
        {deleted.length === 0 && (
          <EmptyState icon={Trash2} title={q ? 'No name matches' : 'Nothing to restore'} action={trail} />
        )}
        <ul className="divide-y">
          {deleted.slice(0, SHOWN).map((each) => (
            <li
              key={`${each.cluster}/${each.name}`}
              className="flex items-center justify-between gap-4 px-4 py-3 sm:px-5"
            >
              <div className="min-w-0 wrap-anywhere">
                <Link href={historyPath(each)} className="rounded-sm font-medium hover:underline">
                  {each.name}
                </Link>
                <p className="text-[13px] text-muted">
                  {each.type} · {each.cluster} · {each.team ?? 'no team'} · deleted <RelativeTime time={each.at} /> by{' '}
                  {each.approver ? `${each.approver}, at the request of ${each.author}` : each.author}
                </p>
              </div>
              <RestoreButton {...each} />
            </li>
          ))}
        </ul>
      </Card>
      {deleted.length > SHOWN && (
        <p className="mt-3 text-[13px] text-muted">
          The latest {SHOWN} of {deleted.length.toLocaleString('en')}. Search for the others.
        </p>
      )}
    </>
  )
}
