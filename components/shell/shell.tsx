import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import type { Finding } from '@/lib/contract/schemas/checkup'
import type { Cluster } from '@/lib/contract/schemas/cluster'
import type { Caller } from '@/lib/domain/access/caller'
import { AccessNotice } from './access-notice'
import { AccountMenu } from './account-menu'
import { Banners } from './banners'
import { LiveProvider } from './live'
import { Logo } from './logo'
import { Nav } from './nav'
import { StreamStatus } from './stream-status'

const WIDTH = 'mx-auto w-full max-w-7xl px-4 sm:px-6'

interface ShellProps {
  caller: Caller
  clusters: Cluster[]
  incidents: Finding[]
  openRequests: number
  children: ReactNode
}

export function Shell({ caller, clusters, incidents, openRequests, children }: ShellProps): ReactNode {
  return (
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
          <Nav openRequests={openRequests} />
          <div className="ml-auto flex items-center gap-3">
            <StreamStatus />
            <AccountMenu name={caller.name} roles={caller.roles} teams={caller.teams} />
          </div>
        </div>
      </header>
      <main id="main" className={`${WIDTH} pt-6 pb-16 sm:pt-8`}>
        <Banners initial={clusters} incidents={incidents} />
        <AccessNotice caller={caller} />
        {children}
      </main>
    </LiveProvider>
  )
}
