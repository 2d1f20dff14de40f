import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { NoForm } from '@/components/form/no-form'
import { People } from '@/components/sessions/people'
import { PageHeader } from '@/components/ui/page-header'
import { isAdmin } from '@/lib/domain/access/caller'
import { pageContext } from '@/lib/entry/auth/page-context'
import { listSignedIn } from '@/lib/services/sessions/list'

export const metadata: Metadata = { title: 'Sessions' }

export default async function SessionsPage(): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  if (!isAdmin(caller))
    return (
      <NoForm title="Sessions needs an admin" back={{ href: '/registry' }}>
        To end your own, sign out, or run <code>patchbay logout</code>.
      </NoForm>
    )

  return (
    <>
      <PageHeader title="Sessions" description="Who is signed in, in a browser or on the command line." />
      <People people={await listSignedIn(app, caller)} self={caller.id} />
    </>
  )
}
