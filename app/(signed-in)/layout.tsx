import type { ReactNode } from 'react'
import { Shell } from '@/components/shell/shell'
import { ViewerProvider } from '@/components/shell/viewer'
import { isAdmin } from '@/lib/domain/access/caller'
import { pageContext } from '@/lib/entry/auth/page-context'
import { listClusters } from '@/lib/services/clusters/list'
import { listRequests } from '@/lib/services/requests/read'
import { listIncidents } from '@/lib/services/system/list-incidents'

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
