import type { ReactNode } from 'react'
import { Shell } from '@/components/shell/shell'
import { pageContext } from '@/lib/auth/page-context'
import { listClusters } from '@/lib/registry/list-clusters'
import { listRequests } from '@/lib/registry/requests/read'

export default async function SignedInLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  return (
    <Shell
      caller={caller}
      clusters={listClusters(app)}
      openRequests={listRequests(app, caller, { limit: 0 }).counts.open}
    >
      {children}
    </Shell>
  )
}
