import type { ReactNode } from 'react'
import { AccessNotice } from '@/components/shell/access-notice'
import { AccountMenu } from '@/components/shell/account-menu'
import { Banners } from '@/components/shell/banners'
import { LiveProvider } from '@/components/shell/live'
import { Logo } from '@/components/shell/logo'
import { Nav } from '@/components/shell/nav'
import { StreamStatus } from '@/components/shell/stream-status'
import { ViewerProvider } from '@/components/shell/viewer'
import { Link } from '@/components/ui/link'
import { isAdmin } from '@/lib/domain/access/caller'
import { pageContext } from '@/lib/entry/auth/page-context'
import { listClusters } from '@/lib/services/clusters/list'
import { listRequests } from '@/lib/services/requests/read'
import { listIncidents } from '@/lib/services/system/checkup'

const WIDTH = 'mx-auto w-full max-w-7xl px-4 sm:px-6'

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
      <LiveProvider>
        <header className="top-0 z-30 border-b bg-surface lg:sticky">
          <a href="#main" className="fixed -top-20 left-4 z-50 rounded-md bg-fg px-3 py-2 text-canvas focus:top-2">
            Skip to content
          </a>
          <div className={`${WIDTH} flex flex-wrap items-center gap-x-3 xl:gap-x-6`}>
            <Link
              href="/registry"
              className="flex h-12 items-center gap-2.5 rounded-md text-[15px] font-semibold tracking-tight"
            >
              <Logo className="size-6.5" />
              Patchbay
            </Link>
            <Nav openRequests={counts.open + held.length} />
            <div className="ml-auto flex items-center gap-3">
              <StreamStatus />
              <AccountMenu name={caller.name} roles={caller.roles} teams={caller.teams} />
            </div>
          </div>
        </header>
        <main id="main" className={`${WIDTH} pt-6 pb-16 sm:pt-8`}>
          <Banners initial={clusters} incidents={listIncidents(app, caller)} />
          <AccessNotice caller={caller} />
          {children}
        </main>
      </LiveProvider>
    </ViewerProvider>
  )
}
