'use client'

import { zodResolver } from '@hookform/resolvers/zod'
import { ArrowRight } from 'lucide-react'
import { useEffect, useMemo, useRef, useState, useSyncExternalStore, type ReactNode, type SyntheticEvent } from 'react'
import { FormProvider, useForm } from 'react-hook-form'
import { useStreamStatus } from '@/components/shell/live'
import { Button, LinkButton } from '@/components/ui/button'
import type { Binding, BoundCard } from '@/lib/domain/catalog/card'
import { deadLetterTopicOf } from '@/lib/domain/catalog/dead-letter-topic'
import { leaveToFillIn } from '@/lib/domain/catalog/mirror/fill-in'
import type { Config } from '@/lib/domain/connector/config'
import { BindingChoice } from './binding-choice'
import { CheckStatus, LooseFindings } from './check-status'
import { createCheckStore } from './check-store'
import {
  editInstead,
  editNew,
  editPrefilled,
  editStored,
  formValuesOf,
  type FormOptions,
  type FormValues,
  type Prefilled,
  type Stored,
} from './editing'
import { FailureAlert } from './failure-alert'
import { FormAside } from './form-aside'
import { formSchema } from './form-schema'
import { FormScopeContext, TakeConfigContext } from './form-scope'
import { FormSections } from './form-sections'
import { FormTrial } from './form-trial'
import { JsonView } from './json-view'
import { ReviewStep } from './review-step'
import { StaleNotice } from './stale-notice'
import { SampledContext } from './topic-formats'
import { useBindingChoice } from './use-binding-choice'
import { useConverters } from './use-converters'
import { useDeadLetterTopic } from './use-dead-letter-topic'
import { useLeaveWarning } from './use-leave-warning'
import { useLiveCheck } from './use-live-check'
import { useSave } from './use-save'
import { ViewSwitch, type View } from './view-switch'

interface ConnectorFormProps {
  cluster: string
  /** A card or a config for a new connector, or the connector to edit. */
  start: BoundCard | Prefilled | Stored
  /** The card of the config in `start`. Without one, it is edited as keys. */
  bound?: BoundCard
  /** The bindings of the card in `start` that the cluster can run, the default first. */
  bindings?: Binding[]
  options: FormOptions
  cancelHref: string
}

const never = () => (): void => {}

/** Unfolds every error, and focuses the first thing that needs attention. */
function focusFirstProblem(root: HTMLElement, orStay: boolean): void {
  const invalid = [...root.querySelectorAll<HTMLElement>('[aria-invalid=true]')]
  for (const control of invalid) control.closest('details')?.setAttribute('open', '')
  const first =
    root.querySelector<HTMLElement>('[data-failure]') ?? invalid[0] ?? root.querySelector<HTMLElement>('[data-stale]')
  const target = first ?? (orStay ? null : root.querySelector<HTMLElement>('[type=submit]'))
  target?.focus()
}

export function ConnectorForm({
  cluster,
  start,
  bound,
  bindings = [],
  options,
  cancelHref,
}: ConnectorFormProps): ReactNode {
  const { admin, teams } = options
  const [first] = useState(() =>
    'card' in start
      ? editNew(start)
      : 'revision' in start
        ? editStored(start, bound)
        : editPrefilled({ ...start, config: leaveToFillIn(start.config, options.kafkaClusters) }, bound),
  )
  const [editing, setEditing] = useState(first)
  const [checks] = useState(createCheckStore)
  const [view, setView] = useState<View>('Form')
  const [jsonProblem, setJsonProblem] = useState<string>()
  const [fixes, setFixes] = useState(0)
  const [comment, setComment] = useState('')
  const [companions, setCompanions] = useState<string[]>([])
  const given = 'card' in start ? undefined : start
  const firstTeam = teams.find(({ name }) => name === given?.team) ?? (teams.length === 1 && !admin ? teams[0] : null)
  const { stored } = editing
  const form = useForm<FormValues>({
    resolver: zodResolver(formSchema(editing, admin, checks)),
    mode: 'onChange',
    shouldFocusError: false,
    defaultValues: {
      name: given?.name ?? given?.config.name ?? '',
      team: (stored ? stored.team : firstTeam?.name) ?? '',
      markedSecret: stored?.request?.editedMarks ?? given?.markedSecret ?? [],
      ...formValuesOf(editing, editing.opened),
    },
  })
  const { isDirty, isSubmitting, submitCount } = form.formState
  const flow = useSave({ cluster, admin, form, editing, setEditing })
  const { review, failure, stale, phase, returns, check } = flow
  const chooseBinding = useBindingChoice(form, editing, setEditing)
  const suggestsTopic = 'card' in start || (!('revision' in start) && start.namesDeadLetterTopic)
  useDeadLetterTopic(form, editing, options, suggestsTopic ? deadLetterTopicOf(first.base) : undefined)
  useLeaveWarning((isDirty || editing !== first || Boolean(jsonProblem)) && phase !== 'saved')

  // What is typed before the scripts run would be lost.
  const live = useSyncExternalStore(
    never,
    () => true,
    () => false,
  )
  const root = useRef<HTMLDivElement>(null)
  const trialAsked = useRef(false)
  useEffect(() => {
    if (!review && submitCount + returns > 0 && root.current) focusFirstProblem(root.current, trialAsked.current)
  }, [review, submitCount, returns])

  const scope = useMemo(
    () => ({ cluster, editing, checks, options, overwritten: stale?.overwritten ?? [] }),
    [cluster, editing, checks, options, stale],
  )
  const signedOut = useStreamStatus() === 'signed-out'
  useLiveCheck(form, scope, !review && !isSubmitting && !signedOut)
  const { sampled, settle, release } = useConverters(
    form,
    scope,
    Boolean(given),
    view === 'Form' && !review && !signedOut,
  )

  function takeConfig(config: Config): void {
    const next = editInstead(editing, first, config)
    const { name, team, markedSecret } = form.getValues()
    form.reset({ name: config.name ?? name, team, markedSecret, ...formValuesOf(next, next.opened) })
    setEditing(next)
  }

  /** A config that is typed as JSON is meant as it stands. */
  function takeTyped(config: Config): void {
    release()
    takeConfig(config)
  }

  /** The views read the config as they open, so they are opened anew. */
  function takeFixed(config: Config): void {
    takeConfig(config)
    setFixes(fixes + 1)
  }

  /** Answers false, and stays, while the JSON view holds text that the form cannot take. */
  function show(next: View): boolean {
    if (jsonProblem) root.current?.querySelector<HTMLElement>('[contenteditable]')?.focus()
    else setView(next)
    return !jsonProblem
  }

  function whenValid(use: (values: FormValues) => unknown): void {
    if (!show('Form')) return
    void form.handleSubmit(async (values) => {
      // The topics may have been typed a moment ago.
      await settle()
      return use({ ...values, fields: form.getValues('fields'), rows: form.getValues('rows') })
    })()
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault()
    trialAsked.current = false
    whenValid(check)
  }

  return (
    <FormProvider {...form}>
      <FormScopeContext value={scope}>
        <TakeConfigContext value={takeFixed}>
          <div className="grid items-start gap-x-10 gap-y-6 lg:grid-cols-[minmax(0,1fr)_17rem]">
            <div ref={root} className="min-w-0 space-y-4">
              {failure && <FailureAlert {...failure} />}
              {review && (
                <ReviewStep
                  {...{ review, flow, comment, companions }}
                  onComment={setComment}
                  onCompanions={setCompanions}
                />
              )}
              <form noValidate inert={!live} hidden={Boolean(review)} onSubmit={submit} className="space-y-4">
                {stale && <StaleNotice stale={stale} />}
                <ViewSwitch view={view} onChange={show} />
                {view === 'Form' && <BindingChoice bindings={bindings} onChoose={chooseBinding} />}
                {view === 'Form' ? (
                  <SampledContext value={sampled}>
                    <FormSections key={`${stored?.revision} ${fixes} ${editing.bound?.binding.id}`} />
                  </SampledContext>
                ) : (
                  <JsonView key={fixes} problem={jsonProblem} onProblem={setJsonProblem} onConfig={takeTyped} />
                )}
                <LooseFindings all={view === 'JSON'} />
                <FormTrial
                  showErrors={flow.showErrors}
                  whenValid={(use) => {
                    trialAsked.current = true
                    whenValid(use)
                  }}
                />
                <div className="flex items-center justify-end gap-2">
                  <CheckStatus />
                  <LinkButton href={cancelHref} variant="ghost">
                    Cancel
                  </LinkButton>
                  <Button type="submit" variant="primary" disabled={!live} loading={isSubmitting}>
                    Review <ArrowRight aria-hidden />
                  </Button>
                </div>
              </form>
            </div>
            <FormAside />
          </div>
        </TakeConfigContext>
      </FormScopeContext>
    </FormProvider>
  )
}
