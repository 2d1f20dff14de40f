import type { ReactNode } from 'react'
import { VisibleText } from '@/components/records/visible-text'
import { LinkButton } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Panel } from '@/components/ui/panel'
import { counted, figure } from '@/lib/base/text'
import type { DeadLetterPage } from '@/lib/contract/schemas/dead-letters'
import { stageLabel } from './stage-label'

interface CauseListProps extends Pick<DeadLetterPage, 'causes' | 'moreCauses'> {
  chosen: string | undefined
  hrefOf: (cause: string | undefined) => string
}

export function CauseList({ causes, moreCauses, chosen, hrefOf }: CauseListProps): ReactNode {
  return (
    <Panel flush title="Causes">
      <ul className="divide-y">
        {causes.map((cause) => (
          <li
            key={cause.id}
            className={cn(
              'flex flex-wrap gap-x-4 gap-y-2 px-4 py-3.5 sm:px-5',
              cause.id === chosen && 'bg-accent-soft',
            )}
          >
            <p className="min-w-8 text-lg leading-5 font-semibold tracking-tight tabular-nums sm:min-w-12">
              {figure(cause.count)}
            </p>
            <div className="min-w-0 flex-1 basis-56 space-y-1 wrap-anywhere">
              <p className="font-medium">{stageLabel(cause)}</p>
              <p className="font-mono text-xs leading-5 text-danger">
                <VisibleText text={cause.message} />
              </p>
              {cause.hint && <p className="text-[13px] text-muted">{cause.hint}</p>}
            </div>
            {(causes.length > 1 || cause.id === chosen) && (
              <LinkButton
                size="sm"
                scroll={false}
                className="max-sm:ml-12"
                href={hrefOf(cause.id === chosen ? undefined : cause.id)}
              >
                {cause.id === chosen ? 'Show all causes' : 'Show only these'}
              </LinkButton>
            )}
          </li>
        ))}
      </ul>
      {moreCauses > 0 && (
        <p className="border-t px-4 py-3 text-[13px] text-muted sm:px-5">
          And {counted(moreCauses, 'rarer cause')}. Their records are in the list and in the download.
        </p>
      )}
    </Panel>
  )
}
