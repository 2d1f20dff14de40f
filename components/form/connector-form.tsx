'use client'

import { zodResolver } from '@hookform/resolvers/zod'
import { ArrowRight } from 'lucide-react'
import { useEffect, useMemo, useRef, useState, useSyncExternalStore, type ReactNode } from 'react'
import { FormProvider, useForm } from 'react-hook-form'
import { Button, LinkButton } from '@/components/ui/button'
import type { BoundCard } from '@/lib/catalog/card'
import { editNew, editStored, formValuesOf, type FormOptions, type FormValues, type Stored } from './editing'
import { FailureAlert } from './failure-alert'
import { FormAside } from './form-aside'
import { formSchema } from './form-schema'
import { FormScopeContext } from './form-scope'
import { FormSections } from './form-sections'
import { ReviewStep } from './review-step'
import { StaleNotice } from './stale-notice'
import { useLeaveWarning } from './use-leave-warning'
import { useSave } from './use-save'

interface ConnectorFormProps {
  cluster: string
  /** A card for a new connector, or the connector to edit. */
  start: BoundCard | Stored
  /** The card of the connector to edit. Without one, it is edited as keys. */
  bound?: BoundCard
  options: FormOptions
  cancelHref: string
}

const never = () => (): void => {}

/** Unfolds every error, and focuses the first thing that needs attention. */
function focusFirstProblem(root: HTMLElement): void {
  const invalid = [...root.querySelectorAll<HTMLElement>('[aria-invalid=true]')]
  for (const control of invalid) control.closest('details')?.setAttribute('open', '')
  const first =
    root.querySelector<HTMLElement>('[data-failure]') ?? invalid[0] ?? root.querySelector<HTMLElement>('[data-stale]')
  const target = first ?? root.querySelector<HTMLElement>('[type=submit]')
  target?.focus()
}

export function ConnectorForm({ cluster, start, bound, options, cancelHref }: ConnectorFormProps): ReactNode {
  const { admin, teams } = options
  const [editing, setEditing] = useState(() => ('card' in start ? editNew(start) : editStored(start, bound)))
  const { stored } = editing
  const form = useForm<FormValues>({
    resolver: zodResolver(formSchema(editing, admin)),
    shouldFocusError: false,
    defaultValues: {
      name: stored?.name ?? '',
      team: (stored ? stored.team : teams.length === 1 && !admin ? teams[0]?.name : null) ?? '',
      ...formValuesOf(editing, editing.opened),
    },
  })
  const { isDirty, isSubmitting, submitCount } = form.formState
  const { review, failure, stale, phase, setbacks, check, save, closeReview } = useSave({
    cluster,
    admin,
    form,
    editing,
    setEditing,
  })
  useLeaveWarning((isDirty || Boolean(stale)) && phase !== 'saved')

  // What is typed before the scripts run would be lost.
  const live = useSyncExternalStore(
    never,
    () => true,
    () => false,
  )
  const root = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (!review && submitCount + setbacks > 0 && root.current) focusFirstProblem(root.current)
  }, [review, submitCount, setbacks])

  const scope = useMemo(() => ({ editing, options, overwritten: stale?.overwritten ?? [] }), [editing, options, stale])
  return (
    <FormProvider {...form}>
      <FormScopeContext value={scope}>
        <div className="grid items-start gap-x-10 gap-y-6 lg:grid-cols-[minmax(0,1fr)_17rem]">
          <div ref={root} className="min-w-0 space-y-4">
            {failure && <FailureAlert failure={failure} />}
            {review && (
              <ReviewStep
                review={review}
                cluster={cluster}
                saving={phase !== 'idle'}
                onBack={closeReview}
                onSave={save}
              />
            )}
            <form
              noValidate
              inert={!live}
              hidden={Boolean(review)}
              onSubmit={form.handleSubmit(check)}
              className="space-y-4"
            >
              {stale && <StaleNotice stale={stale} />}
              <FormSections key={stored?.revision} />
              <div className="flex justify-end gap-2">
                <LinkButton href={cancelHref} variant="ghost">
                  Cancel
                </LinkButton>
                <Button type="submit" variant="primary" disabled={!live} loading={isSubmitting}>
                  Review <ArrowRight aria-hidden />
                </Button>
              </div>
            </form>
          </div>
          <FormAside cluster={cluster} />
        </div>
      </FormScopeContext>
    </FormProvider>
  )
}
