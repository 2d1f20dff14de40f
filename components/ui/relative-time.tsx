'use client'

import { useSyncExternalStore, type ReactNode } from 'react'
import { timeAgo } from './time-ago'

function everyFewSeconds(tick: () => void): () => void {
  const timer = setInterval(tick, 10_000)
  return () => clearInterval(timer)
}

export function RelativeTime({ time, className }: { time: string; className?: string }): ReactNode {
  const read = (): string => timeAgo(Date.parse(time), Date.now())
  const text = useSyncExternalStore(everyFewSeconds, read, read)
  // The server's clock and the browser's may fall on different sides of a minute.
  return (
    <time
      dateTime={time}
      title={`${time.slice(0, 19).replace('T', ' ')} UTC`}
      className={className}
      suppressHydrationWarning
    >
      {text}
    </time>
  )
}
