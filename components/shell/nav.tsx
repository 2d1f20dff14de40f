'use client'

import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import { OpenCount } from '@/components/requests/open-count'
import { Link } from '@/components/ui/link'
import { useViewer } from './viewer'

const ENTRIES = [
  { href: '/registry', label: 'Registry', section: /^\/(registry|clusters\/[^/]+\/connectors)(\/|$)/ },
  { href: '/catalog', label: 'Catalog', section: /^\/(catalog|clusters\/[^/]+\/new)(\/|$)/ },
  { href: '/flow', label: 'Flow', section: /^\/flow$/ },
  { href: '/requests', label: 'Requests', section: /^\/requests(\/|$)/ },
  { href: '/import', label: 'Import', section: /^\/import$/ },
  { href: '/audit', label: 'Audit', section: /^\/audit(\/|$)/ },
  { href: '/secrets', label: 'Secrets', section: /^\/secrets$/ },
  { href: '/adoption', label: 'Adoption', section: /^\/adoption$/, forAdmins: true },
  { href: '/sessions', label: 'Sessions', section: /^\/sessions$/, forAdmins: true },
  { href: '/system', label: 'System', section: /^\/system$/, forAdmins: true },
]

export function Nav({ openRequests }: { openRequests: number }): ReactNode {
  const pathname = usePathname()
  const { admin } = useViewer()
  return (
    <nav
      aria-label="Main"
      className="order-last -mx-3 flex h-11 basis-full overflow-x-auto md:-mx-2 lg:order-none lg:mx-0 lg:h-14 lg:flex-1"
    >
      {ENTRIES.filter(({ forAdmins }) => admin || !forAdmins).map(({ href, label, section }) => (
        <Link
          key={href}
          href={href}
          aria-current={section.test(pathname) ? 'page' : undefined}
          className="relative flex items-center rounded-md px-3 font-medium whitespace-nowrap text-muted -outline-offset-4 transition-colors after:absolute after:inset-x-3 after:bottom-0 after:h-0.5 hover:text-fg aria-[current]:text-fg aria-[current]:after:bg-fg md:px-2 md:after:inset-x-2"
        >
          {label}
          {href === '/requests' && <OpenCount initial={openRequests} />}
        </Link>
      ))}
    </nav>
  )
}
