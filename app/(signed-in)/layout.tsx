import type { ReactNode } from 'react'
import { Shell } from '@/components/shell/shell'
import { ViewerProvider } from '@/components/shell/viewer'
import { pageContext } from '@/lib/auth/page-context'
import { isAdmin } from '@/lib/connector/caller'
import { listClusters } from '@/lib/registry/list-clusters'
import { listIncidents } from '@/lib/registry/list-incidents'
import { listRequests } from '@/lib/registry/requests/read'

export default async function SignedInLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const clusters = listClusters(app)
  const { counts, held } = listRequests(app, caller, { limit: 0 })
  const viewer = {
    admin: isAdmin(caller),
    teams: Object.keys(app.settings.teams),
    connectVersions: Object.fromEntries(clusters.map(({ name, connectVersion }) => [name, connectVersion])),
    readOnlyClusters: clusters.filter(({ readOnly }) => readOnly).map(({ name }) => name),
    accessHelp: app.settings.accessHelp,
  }
  return (
    <ViewerProvider viewer={viewer}>
      <Shell
        caller={caller}
        clusters={clusters}
        incidents={listIncidents(app, caller)}
        openRequests={counts.open + held.length}
      >
        {children}
      </Shell>
    </ViewerProvider>
  )
}
