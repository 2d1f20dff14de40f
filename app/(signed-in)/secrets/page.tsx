import { KeyRound } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { KeysPanel } from '@/components/rotation/keys-panel'
import { ReferenceRow } from '@/components/rotation/reference-row'
import { LiveRefresh } from '@/components/shell/live-refresh'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-header'
import { Panel } from '@/components/ui/panel'
import { SearchBox } from '@/components/ui/search-box'
import { isAdmin } from '@/lib/domain/access/caller'
import { pageContext } from '@/lib/entry/auth/page-context'
import { countUnsealed, listKeys } from '@/lib/services/secrets/list-keys'
import { listReferences } from '@/lib/services/secrets/references'

export const metadata: Metadata = { title: 'Secrets' }

const SHOWN = 50
const querySchema = z.object({ q: z.string().optional().catch(undefined) })

export default async function SecretsPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const { q } = querySchema.parse(await searchParams)
  const references = listReferences(app, caller, q)
  const more =
    references.length > SHOWN ? ` These are the first ${SHOWN} of ${references.length}: search for the others.` : ''
  return (
    <>
      <LiveRefresh />
      <PageHeader title="Secrets" description="Which connectors use a secret, and what to restart after it changes." />
      <div className="space-y-5">
        {isAdmin(caller) && <KeysPanel keys={listKeys(app, caller)} unsealed={countUnsealed(app, caller)} />}
        <SearchBox label="Search references" />
        <Panel flush title="References" description={`A task reads its references when it starts.${more}`}>
          {references.length === 0 && (
            <EmptyState
              icon={KeyRound}
              title={q ? 'No reference matches' : 'No connector uses a reference'}
              action={
                <LinkButton href={q ? '/secrets' : '/registry'}>{q ? 'Clear search' : 'Open the registry'}</LinkButton>
              }
            >
              {'A value such as ${file:/secrets/db.properties:password} keeps a secret out of Kafka.'}
            </EmptyState>
          )}
          <ul className="divide-y">
            {references.slice(0, SHOWN).map((each) => (
              <ReferenceRow key={each.reference} {...each} />
            ))}
          </ul>
        </Panel>
      </div>
    </>
  )
}
