import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'

/** The id is within the fold, so that the browser opens it for a link. */
export function Fold({ id, summary, children }: { id: string; summary: ReactNode; children: ReactNode }): ReactNode {
  return (
    <details className="group">
      <summary className="flex list-none items-center gap-3 px-4 py-2.5 -outline-offset-2 hover:bg-subtle sm:px-5 [&::-webkit-details-marker]:hidden">
        {summary}
        <ChevronRight
          aria-hidden
          className="ml-auto size-4 shrink-0 text-muted transition-transform group-open:rotate-90"
        />
      </summary>
      <div id={id} className="scroll-mt-32 px-4 pt-2 pb-5 sm:px-5">
        {children}
      </div>
    </details>
  )
}
