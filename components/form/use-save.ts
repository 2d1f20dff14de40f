import { useRouter } from 'next/navigation'
import { useState } from 'react'
import type { UseFormReturn } from 'react-hook-form'
import { landingPath } from '@/components/requests/landing-path'
import { useChanges } from '@/components/shell/live'
import { callApi, isRefusal, type ApiProblem, type ApiResult } from '@/components/ui/call-api'
import type { FieldError } from '@/lib/base/problem'
import { connectorPath } from '@/lib/contract/paths'
import { connectorRoutes } from '@/lib/contract/routes/connectors'
import { requestPath } from '@/lib/contract/schemas/request'
import { missingPredicates } from '@/lib/domain/catalog/chain'
import { rebase, renameMarks } from '@/lib/domain/catalog/editing/rebase'
import type { Companion } from '@/lib/domain/catalog/mirror/companions'
import type { Config, RunState } from '@/lib/domain/connector/config'
import type { Change } from '@/lib/domain/connector/diff'
import type { Connector } from '@/lib/domain/connector/view'
import { rebaseMarks } from '@/lib/domain/secrets/marks'
import {
  configOf,
  draftBodyOf,
  editStored,
  formValuesOf,
  marksFor,
  type Editing,
  type FormValues,
  type Stale,
} from './editing'
import { placeError } from './place-error'

export interface Review {
  name: string
  body: { config: Config; markedSecret: string[]; team?: string | null; state?: RunState; amends?: string }
  changes: Change[]
  warnings: FieldError[]
  checkedByConnect: boolean
  needsReview: boolean
  /** Whether the connector is paused or stopped, which a new config does not change. */
  idle?: 'paused' | 'stopped'
}

export interface SaveFailure {
  title: string
  detail?: string
  /** Those that have no field to sit at. */
  errors?: FieldError[]
  /** A connector to look at. */
  href?: string
  /** The session has ended, and signing in again is the cure. */
  signedOut?: boolean
}

interface SaveInput {
  cluster: string
  admin: boolean
  form: UseFormReturn<FormValues>
  editing: Editing
  setEditing: (editing: Editing) => void
}

export interface Saving {
  review?: Review
  failure?: SaveFailure
  stale?: Stale
  phase: 'idle' | 'saving' | 'saved'
  /** Counts the times that a save has sent the user back to the form. */
  returns: number
  check: (values: FormValues) => Promise<void>
  save: (companions: Companion[], comment?: string) => Promise<void>
  closeReview: () => void
  /** Puts each error at its field. */
  showErrors: (errors: FieldError[]) => void
  /** The run state that a new connector starts in. */
  startAs: (state: RunState) => void
}

const UNCONFIRMED = 'The save was not confirmed'
const NEEDS_PREDICATE = 'Choose a predicate, or add one below. Without one, a Filter drops every record.'

/** A pause or stop that was made directly in Connect shows only in the health. */
function idleState({ state, health }: Connector): Review['idle'] {
  if (state !== 'running') return state
  return health === 'paused' || health === 'stopped' ? health : undefined
}

/** The way from a valid form to a saved connector: check with the server, show the diff, write. */
export function useSave({ cluster, admin, form, editing, setEditing }: SaveInput): Saving {
  const router = useRouter()
  const [review, setReview] = useState<Review>()
  const [failure, setFailure] = useState<SaveFailure>()
  const [stale, setStale] = useState(editing.stored?.request?.stale)
  const [phase, setPhase] = useState<Saving['phase']>('idle')
  const [returns, setReturns] = useState(0)
  const { stored } = editing

  // The stream delivers only to someone who is signed in.
  useChanges(() => setFailure((shown) => (shown?.signedOut ? undefined : shown)))

  const fetchLatest = (name: string): Promise<ApiResult<Connector>> =>
    callApi(connectorRoutes.getConnector, { params: { cluster, name } })

  function closeReview(): void {
    setReview(undefined)
    setReturns((count) => count + 1)
  }

  function showErrors(errors: FieldError[]): void {
    const values = form.getValues()
    const homeless = errors.filter(({ key, message }) => {
      const path = placeError(editing, values, admin, key)
      if (path) form.setError(path, { type: 'server', message })
      return !path
    })
    if (homeless.length > 0) setFailure({ title: 'This config cannot be saved', errors: homeless })
    closeReview()
  }

  /** `unanswered` is the title for any problem but a refusal. */
  function showProblem(problem: ApiProblem, unanswered = 'Patchbay cannot save right now'): void {
    const { status, detail, errors } = problem
    if (errors.length > 0) return showErrors(errors)
    const title = isRefusal(problem) ? 'The save was refused' : unanswered
    setFailure({ title, detail: `${detail} Your edits are still here.`, signedOut: status === 401 })
  }

  /** Answers true, having told the user, if the registry is no longer as the form knows it. */
  function overtaken(name: string, latest: ApiResult<Connector>): boolean {
    if (!latest.ok && latest.problem.status !== 404) {
      showProblem(latest.problem)
      return true
    }
    if (!stored) {
      if (!latest.ok) return false
      showErrors([{ key: 'name', message: `A connector of this name already exists on ${cluster}.` }])
      // A save whose answer was lost may be what took the name.
      if (failure)
        setFailure({
          title: `${name} exists`,
          detail: 'An earlier try may have gone through.',
          href: connectorPath({ cluster, name }),
        })
      return true
    }
    if ((latest.ok ? latest.data.revision : null) === stored.revision) return false
    const values = form.getValues()
    if (latest.ok && latest.data.revision !== null) {
      const rebased = rebase(stored.config, configOf(editing, values), latest.data.config, editing.bound)
      const next = editStored({ ...latest.data, request: stored.request }, editing.bound, rebased.config)
      const team = values.team === (stored.team ?? '') ? (latest.data.team ?? '') : values.team
      const markedSecret = rebaseMarks(
        stored.markedSecret,
        renameMarks(values.markedSecret, rebased),
        latest.data.markedSecret,
      )
      form.reset({ name, team, markedSecret, ...formValuesOf(next, next.opened) })
      setEditing(next)
      setStale({ ...rebased, by: latest.data.changedBy })
    } else {
      setEditing({ ...editing, stored: { ...stored, revision: null } })
      setFailure({
        title: `${name} was deleted while you were editing`,
        detail: 'Saving creates it again, and needs its secrets typed again.',
      })
    }
    closeReview()
    return true
  }

  async function check(values: FormValues): Promise<void> {
    const { name } = values
    setFailure(undefined)
    const config = configOf(editing, values)
    // A Filter that the config came with is only warned of, so that any config can be saved as it is.
    const unasked = missingPredicates(config).filter((key) => !missingPredicates(editing.base).includes(key))
    if (unasked.length > 0) return showErrors(unasked.map((key) => ({ key, message: NEEDS_PREDICATE })))
    const latest = await fetchLatest(name)
    if (overtaken(name, latest)) return
    const body = { ...draftBodyOf(editing, values), state: editing.state }
    const result = await callApi(connectorRoutes.validateConnector, { params: { cluster, name }, body })
    if (!result.ok) return showProblem(result.problem)
    if (result.data.errors.length > 0) return showErrors(result.data.errors)
    setReview({ name, body, ...result.data, idle: latest.ok ? idleState(latest.data) : undefined })
  }

  /** This and `createTogether` answer with the page to go to, if the save went through. */
  async function saveAlone({ name, body }: Review, comment?: string): Promise<string | false> {
    const precondition = stored?.revision ? { ifMatch: stored.revision } : { ifNoneMatch: '*' as const }
    const result = await callApi(connectorRoutes.saveConnector, {
      params: { cluster, name },
      body: { ...body, comment },
      ...precondition,
    })
    if (result.ok) return landingPath(result, { cluster, name })
    if (result.problem.status !== 412 || !overtaken(name, await fetchLatest(name)))
      showProblem(result.problem, UNCONFIRMED)
    return false
  }

  async function createTogether(
    { name, body }: Review,
    companions: Companion[],
    comment?: string,
  ): Promise<string | false> {
    const connectors = [{ name, config: body.config }, ...companions].map((each) => ({
      name: each.name,
      config: each.config,
      markedSecret: marksFor(editing, each.config, body.markedSecret),
      team: body.team,
      state: body.state,
      revision: null,
    }))
    const result = await callApi(connectorRoutes.saveConnectors, {
      params: { cluster },
      body: { connectors, atomic: true, comment },
    })
    const items = result.ok ? result.data.items : []
    if (result.ok && items.every(({ outcome }) => outcome === 'created' || outcome === 'requested')) {
      const [request, ...more] = items.flatMap((item) => item.request ?? [])
      return more.length > 0 ? '/requests?mine=true' : request ? requestPath(request) : connectorPath({ cluster, name })
    }
    if (overtaken(name, await fetchLatest(name))) return false
    if (!result.ok) showProblem(result.problem, UNCONFIRMED)
    else if (items[0]?.errors.length) showErrors(items[0].errors)
    else {
      const errors = items.flatMap((item) => (item.message ? [{ key: item.name, message: item.message }] : []))
      const unknown = items.some(({ outcome }) => outcome === 'unknown')
      setFailure({ title: unknown ? UNCONFIRMED : 'The save was refused', errors })
    }
    return false
  }

  async function save(companions: Companion[], comment?: string): Promise<void> {
    if (!review) return
    setFailure(undefined)
    setPhase('saving')
    const saved = await (companions.length > 0
      ? createTogether(review, companions, comment)
      : saveAlone(review, comment))
    setPhase(saved ? 'saved' : 'idle')
    if (saved) router.push(saved)
  }

  function startAs(state: RunState): void {
    setEditing({ ...editing, state })
    if (review) setReview({ ...review, body: { ...review.body, state } })
  }

  return { review, failure, stale, phase, returns, check, save, closeReview, showErrors, startAs }
}
