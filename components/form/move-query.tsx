import { CornerDownRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { useFormContext } from 'react-hook-form'
import { Button } from '@/components/ui/button'
import type { FormValues } from './editing'
import { useFormScope } from './form-scope'

interface MoveQueryProps {
  url: string
  /** The id of the field that takes the query string. */
  to: string
  onUrl: (url: string) => void
}

/** Splits a pasted URL between its own field and the one for its query string. */
export function MoveQuery({ url, to, onUrl }: MoveQueryProps): ReactNode {
  const { fields } = useFormScope().editing
  const { setValue } = useFormContext<FormValues>()
  const start = url.indexOf('?')
  const index = fields.findIndex(({ id }) => id === to)

  function move(button: HTMLElement): void {
    // The button goes away, so the focus returns to the URL.
    document.querySelector<HTMLElement>(`[aria-describedby~="${button.closest('[id]')?.id}"]`)?.focus()
    setValue(`fields.${index}`, url.slice(start + 1), { shouldDirty: true, shouldValidate: true })
    onUrl(url.slice(0, start))
  }

  return (
    <span className="my-1.5 flex">
      <Button size="sm" className="text-fg" onClick={({ currentTarget }) => move(currentTarget)}>
        <CornerDownRight aria-hidden /> Move the query string
      </Button>
    </span>
  )
}
