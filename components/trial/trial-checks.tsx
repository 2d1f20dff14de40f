import { CircleCheck, CircleMinus, CircleX } from 'lucide-react'
import type { ReactNode } from 'react'
import { VisibleText } from '@/components/records/visible-text'
import { cn } from '@/components/ui/cn'
import type { TrialCheck } from '@/lib/contract/schemas/trial'
import { stepLabel } from './step-label'

const RESULTS = {
  passed: { word: 'Passed', Icon: CircleCheck, colour: 'text-success' },
  failed: { word: 'Failed', Icon: CircleX, colour: 'text-danger' },
  skipped: { word: 'Skipped', Icon: CircleMinus, colour: 'text-muted' },
}

export function TrialChecks({ checks }: { checks: TrialCheck[] }): ReactNode {
  return (
    <ul aria-label="Checks" className="space-y-2 px-4 py-4 text-[13px] sm:px-5">
      {checks.map(({ name, result, message }) => {
        const { word, Icon, colour } = RESULTS[result]
        return (
          <li key={name} className="flex flex-wrap gap-x-3 wrap-anywhere">
            <span className={cn('flex w-20 shrink-0 gap-1.5 font-medium', colour)}>
              <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
              {word}
            </span>{' '}
            <span className="w-44 font-medium">{stepLabel(name)}</span>{' '}
            <span className={cn('min-w-0 flex-1 basis-56', result === 'failed' ? 'text-danger' : 'text-muted')}>
              <VisibleText text={message} />
            </span>
          </li>
        )
      })}
    </ul>
  )
}
