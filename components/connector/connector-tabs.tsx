'use client'

import { useSelectedLayoutSegment } from 'next/navigation'
import { useEffect, useRef, type ReactNode } from 'react'
import { DeadLetterCount } from '@/components/dead-letters/dead-letter-count'
import { Link } from '@/components/ui/link'
import { configurationPath, connectorPath, deadLettersPath, offsetsPath, recordsPath } from '@/lib/contract/paths'
import { historyPath } from '@/lib/contract/schemas/history'
import type { TrafficView } from '@/lib/contract/schemas/traffic'
import type { ConnectorKey } from '@/lib/domain/connector/key'

const TABS = [
  { segment: null, label: 'Overview', path: connectorPath },
  { segment: 'records', label: 'Records', path: recordsPath },
  { segment: 'dead-letters', label: 'Dead letters', path: deadLettersPath },
  { segment: 'configuration', label: 'Configuration', path: configurationPath },
  { segment: 'offsets', label: 'Offsets', path: offsetsPath },
  { segment: 'history', label: 'History', path: historyPath },
]

type TabsProps = ConnectorKey & { sink: boolean; traffic: TrafficView }

export function ConnectorTabs({ sink, traffic, ...address }: TabsProps): ReactNode {
  const current = useSelectedLayoutSegment()
  const bar = useRef<HTMLElement>(null)
  // On a phone the bar scrolls sideways, and the current tab may lie beyond its edge.
  useEffect(() => {
    const tab = bar.current?.querySelector<HTMLElement>('[aria-current]')
    if (bar.current && tab) bar.current.scrollLeft = tab.offsetLeft - (bar.current.clientWidth - tab.clientWidth) / 2
  }, [current])

  return (
    <nav
      ref={bar}
      aria-label="Connector"
      className="relative -mt-2 mb-5 flex h-11 gap-6 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] max-sm:-mx-4 max-sm:gap-5 max-sm:px-4"
    >
      {TABS.filter(({ segment }) => sink || segment !== 'dead-letters').map(({ segment, label, path }) => (
        <Link
          key={label}
          href={path(address)}
          scroll={false}
          aria-current={segment === current ? 'page' : undefined}
          className="flex items-center gap-2 border-y-2 border-transparent font-medium whitespace-nowrap text-muted -outline-offset-2 transition-colors hover:text-fg aria-[current]:border-b-fg aria-[current]:text-fg"
        >
          {label}
          {segment === 'dead-letters' && <DeadLetterCount address={address} traffic={traffic} />}
        </Link>
      ))}
    </nav>
  )
}
