import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'

export type View = 'Form' | 'JSON'

export function ViewSwitch({ view, onChange }: { view: View; onChange: (view: View) => void }): ReactNode {
  return (
    <div role="group" aria-label="View" className="flex w-fit rounded-lg bg-subtle p-0.5">
      {(['Form', 'JSON'] as const).map((each) => (
        <button
          key={each}
          type="button"
          aria-pressed={each === view}
          onClick={() => onChange(each)}
          className={cn(
            'h-7 rounded-md px-3 text-[13px] font-medium',
            each === view ? 'bg-surface shadow-xs ring-1 ring-line' : 'text-muted hover:text-fg',
          )}
        >
          {each}
        </button>
      ))}
    </div>
  )
}
