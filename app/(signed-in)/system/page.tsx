import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { NoForm } from '@/components/form/no-form'
import { System } from '@/components/system/system'
import { isAdmin } from '@/lib/domain/access/caller'
import { pageContext } from '@/lib/entry/auth/page-context'
import { listClusters } from '@/lib/services/clusters/list'
import { listIncidents } from '@/lib/services/system/checkup'

export const metadata: Metadata = { title: 'System' }

export default async function SystemPage(): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  if (isAdmin(caller)) return <System clusters={listClusters(app)} incidents={listIncidents(app, caller)} />
  return (
    <NoForm title="System needs an admin" back={{ href: '/registry' }}>
      It checks the settings, the services and the topics. If something seems wrong, ask an admin to look.
    </NoForm>
  )
}
