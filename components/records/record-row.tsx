import type { ReactNode } from 'react'
import { Disclosure } from '@/components/ui/disclosure'

interface RecordRowProps {
  partition: number | null
  offset: number | null
  timestamp: string | null
  /** One line of what the record holds. */
  preview: ReactNode
  badge?: ReactNode
  startOpen?: boolean
  children: ReactNode
}

export function RecordRow({
  partition,
  offset,
  timestamp,
  preview,
  badge,
  startOpen,
  children,
}: RecordRowProps): ReactNode {
  return (
    <li>
      <Disclosure
        startOpen={startOpen}
        className="px-3 py-2.5 -outline-offset-2 hover:bg-subtle sm:px-4"
        summary={
          <span className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-5 gap-y-0.5 text-[13px] leading-5 tabular-nums">
            <span className="whitespace-nowrap text-muted md:min-w-48">
              {offset === null ? (
                'Position unknown'
              ) : (
                <>
                  Partition {partition}, offset <span className="font-medium text-fg">{offset}</span>
                </>
              )}
            </span>
            <span className="text-xs whitespace-nowrap text-muted md:min-w-44">
              {timestamp ? (
                <time dateTime={timestamp}>{timestamp.replace('T', ' ').replace('Z', ' UTC')}</time>
              ) : (
                'No timestamp'
              )}
            </span>
            <span className="min-w-0 flex-1 basis-56 truncate font-mono text-xs">{preview}</span>
            {badge}
          </span>
        }
      >
        <div className="space-y-4 border-t bg-canvas p-4 sm:px-9">{children}</div>
      </Disclosure>
    </li>
  )
}
