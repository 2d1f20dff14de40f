import { useEffect, useState } from 'react'
import type { UseFormReturn } from 'react-hook-form'
import { callApi } from '@/components/ui/call-api'
import type { FieldError } from '@/lib/base/problem'
import { connectorRoutes } from '@/lib/contract/routes/connectors'
import type { Config } from '@/lib/domain/connector/config'
import { diffConfigs } from '@/lib/domain/connector/diff'
import { isAddress } from '@/lib/domain/secrets/kept-secrets'
import { findSecrets } from '@/lib/domain/secrets/secrets'
import { configOf, marksFor, secretFieldKeys, type FormValues } from './editing'
import type { FormScope } from './form-scope'
import { outdatedKeys } from './place-error'

const PAUSE_MS = 600
const BUSY_PAUSE_MS = 2000

/** Asks the server about the config whenever the typing pauses, and keeps only the answer to the latest question. */
export function useLiveCheck(form: UseFormReturn<FormValues>, scope: FormScope, active: boolean): void {
  const {
    cluster,
    editing,
    options: { admin, teams },
    checks,
  } = scope
  const anyTeam = admin ? null : teams[0]?.name
  // A new connector is checked under a name that nothing has: its own may be missing, or half of another's.
  const [unusedName] = useState(() => `draft-${Math.random().toString(36).slice(2)}`)

  useEffect(() => {
    if (!active) return
    let timer: ReturnType<typeof setTimeout> | undefined
    let request = new AbortController()
    let latest: Config = configOf(editing, form.getValues())
    let team = form.getValues('team')
    let held = false

    async function ask(): Promise<void> {
      const { signal } = (request = new AbortController())
      const name = editing.stored?.name ?? unusedName
      const owner = team || anyTeam
      const markedSecret = marksFor(editing, latest, form.getValues('markedSecret'))
      checks.update({ status: 'checking' })
      const result = await callApi(
        connectorRoutes.validateConnector,
        {
          params: { cluster, name },
          body: { config: { ...latest, name }, markedSecret, team: owner, amends: editing.stored?.request?.id },
        },
        signal,
      )
      if (signal.aborted) return
      if (!result.ok) return result.problem.status === 429 ? askIn(BUSY_PAUSE_MS) : checks.update({ status: 'failed' })
      const { errors, warnings, hints, checkedByConnect } = result.data
      checks.update({
        status: checkedByConnect ? 'checked' : 'checked-without-connect',
        errors: errors.filter(({ key }) => key !== 'name' && key !== 'team'),
        warnings,
        ...(checkedByConnect && { hints }),
      })
    }

    function askIn(delay: number): void {
      clearTimeout(timer)
      request.abort()
      if (!held) timer = setTimeout(ask, delay)
    }

    /** A plugin may log in while it validates, so half an address or half a password waits until its field is left. */
    function hold(keys: string[]): void {
      const secrets = findSecrets(latest, secretFieldKeys(editing), form.getValues('markedSecret'))
      const typing = document.activeElement?.matches('textarea, input:not([type=checkbox], [type=file])')
      held ||= Boolean(typing) && keys.some((key) => secrets.has(key) || isAddress(key, latest[key] ?? ''))
    }

    function onChange(): void {
      const values = form.getValues()
      const config = configOf(editing, values)
      const keys = diffConfigs(latest, config).map(({ key }) => key)
      if (keys.length === 0 && team === values.team) return
      latest = config
      team = values.team
      const outdated = outdatedKeys(editing, keys)
      const current = (all: FieldError[]): FieldError[] =>
        all.filter(({ key, fix }) => ![key, ...Object.keys(fix?.also ?? {})].some((each) => outdated.includes(each)))
      const { errors, warnings, trialErrors = [] } = checks.get()
      checks.update({
        status: 'waiting',
        errors: current(errors),
        warnings: current(warnings),
        trialErrors: current(trialErrors),
      })
      hold(keys)
      askIn(PAUSE_MS)
    }

    function onLeave(): void {
      if (!held) return
      held = false
      askIn(PAUSE_MS)
    }

    const unsubscribe = form.subscribe({ formState: { values: true }, callback: onChange })
    document.addEventListener('focusout', onLeave)
    // An edit in the JSON view opens the config anew.
    if (document.activeElement?.closest('[contenteditable]'))
      held = findSecrets(latest, secretFieldKeys(editing), form.getValues('markedSecret')).size > 0
    checks.update({ status: 'waiting' })
    askIn(PAUSE_MS)
    return () => {
      unsubscribe()
      document.removeEventListener('focusout', onLeave)
      clearTimeout(timer)
      request.abort()
    }
  }, [active, anyTeam, cluster, editing, checks, form, unusedName])
}
