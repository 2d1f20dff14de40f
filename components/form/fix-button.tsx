import { Wrench } from 'lucide-react'
import { use, type MouseEvent, type ReactNode } from 'react'
import { useFormContext } from 'react-hook-form'
import { Button } from '@/components/ui/button'
import { applyFix } from '@/lib/domain/connector/hazard'
import type { FieldCheck } from './check-store'
import { configOf, type FormValues } from './editing'
import { TakeConfigContext, useFormScope } from './form-scope'

interface FixButtonProps {
  fix: FieldCheck['fix']
  /** Sets the field that the button stands under, if there is one. */
  onFix?: (value: string) => void
}

/** Puts what the server offers into the form. */
export function FixButton({ fix, onFix }: FixButtonProps): ReactNode {
  const { editing, checks } = useFormScope()
  const { getValues } = useFormContext<FormValues>()
  const takeConfig = use(TakeConfigContext)
  if (!fix) return null
  const apply = ({ currentTarget }: MouseEvent<HTMLButtonElement>): void => {
    // The button goes away with its finding, so the focus moves to the control that this note describes, or to Review.
    if (onFix && !fix.also) {
      const note = currentTarget.closest('[id]')?.id
      const controls = document.querySelectorAll<HTMLElement>(`[aria-describedby~="${note}"]`)
      controls[controls.length - 1]?.focus()
      return onFix(fix.value)
    }
    currentTarget.form?.querySelector<HTMLElement>('[type=submit]')?.focus()
    checks.update({ warnings: checks.get().warnings.filter(({ key }) => key !== fix.key) })
    takeConfig(applyFix(configOf(editing, getValues()), fix.key, fix))
  }
  return (
    <span className="my-1.5 flex flex-wrap items-center gap-x-2 gap-y-1">
      <Button size="sm" className="text-fg" onClick={apply}>
        <Wrench aria-hidden /> {fix.label}
      </Button>
      {!fix.also && <code className="text-xs wrap-anywhere whitespace-pre-wrap text-muted">{fix.value}</code>}
    </span>
  )
}
