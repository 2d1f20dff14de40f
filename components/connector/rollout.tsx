import { Circle, CircleCheck, CircleX, LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import type { Connector } from '@/lib/domain/connector/view'
import { rolloutSteps } from './rollout-steps'

const MARKS = {
  done: <CircleCheck role="img" aria-label="Done:" className="size-4 text-success group-data-warned:text-muted" />,
  active: <LoaderCircle role="img" aria-label="Under way:" className="size-4 text-info motion-safe:animate-spin" />,
  failed: <CircleX role="img" aria-label="Went wrong:" className="size-4 text-danger" />,
  waiting: <Circle role="img" aria-label="Not yet:" className="size-4 text-line-strong" />,
}

export function Rollout({ connector }: { connector: Connector }): ReactNode {
  const steps = rolloutSteps(connector)
  if (steps.length === 0) return null
  return (
    <ol
      aria-label="Progress"
      data-warned={connector.warning ?? undefined}
      className="group flex items-center gap-2 border-t bg-canvas px-4 py-3 text-[13px] sm:gap-3 sm:px-5"
    >
      {steps.map(({ label, status }, index) => (
        <li
          key={index}
          className={cn('flex items-center gap-1.5 whitespace-nowrap', status === 'waiting' && 'text-muted')}
        >
          {index > 0 && <span aria-hidden className="mr-0.5 h-px w-4 bg-line-strong sm:mr-1.5 sm:w-12" />}
          {MARKS[status]}
          {label}
        </li>
      ))}
    </ol>
  )
}
