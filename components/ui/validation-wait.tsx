import { useEffect, useState, type ReactNode } from 'react'
import { CONNECT_WAITS_SECONDS } from '@/lib/contract/schemas/validation'
import { cn } from './cn'

const QUIET_SECONDS = 4

/** Mount it while a call validates a config. It appears once that takes long, and counts the seconds. */
export function ValidationWait({ className }: { className?: string }): ReactNode {
  const [seconds, setSeconds] = useState(0)
  useEffect(() => {
    const start = performance.now()
    const timer = setInterval(() => setSeconds(Math.round((performance.now() - start) / 1000)), 1000)
    return () => clearInterval(timer)
  }, [])
  if (seconds < QUIET_SECONDS) return null
  return (
    <p aria-live="polite" className={cn('text-[13px] text-muted', className)}>
      Waiting for Kafka Connect to validate
      <span aria-hidden className="tabular-nums">
        {' '}
        ({seconds} s)
      </span>
      . It can take {CONNECT_WAITS_SECONDS} s when an address in the config does not answer.
    </p>
  )
}
