import { Wrench } from 'lucide-react'
import type { MouseEvent, ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import type { Fix } from '@/lib/connector/problem'

/** Puts the value that the server offers into the field that it stands under. */
export function FixButton({ fix, onFix }: { fix?: Fix; onFix: (value: string) => void }): ReactNode {
  if (!fix) return null
  const apply = ({ currentTarget }: MouseEvent): void => {
    // The button goes away with its finding, so the focus moves to the control that this note describes.
    const note = currentTarget.closest('[id]')?.id
    const controls = document.querySelectorAll<HTMLElement>(`[aria-describedby~="${note}"]`)
    controls[controls.length - 1]?.focus()
    onFix(fix.value)
  }
  return (
    <span className="my-1.5 flex flex-wrap items-center gap-x-2 gap-y-1">
      <Button size="sm" className="text-fg" onClick={apply}>
        <Wrench aria-hidden /> {fix.label}
      </Button>
      <code className="text-xs wrap-anywhere text-muted">{fix.value}</code>
    </span>
  )
}
