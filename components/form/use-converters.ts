import { useEffect, useRef, useState } from 'react'
import type { UseFormReturn } from 'react-hook-form'
import { callApi } from '@/components/ui/call-api'
import { catalogRoutes } from '@/lib/contract/routes/catalog'
import type { SinkFormats } from '@/lib/contract/schemas/formats'
import { RECORD_PARTS, type RecordPart } from '@/lib/domain/payloads/payload'
import { converterControls, resettingChoices, withConverters } from './converter-values'
import { configOf, isSink, type FormValues } from './editing'
import type { FormScope } from './form-scope'

const PAUSE_MS = 400

export interface Sampled {
  formats?: SinkFormats
  /** Why there are none. */
  failure?: string
  /** Whether the form has set a converter, and the user has left it so. */
  set?: boolean
}

/**
 * Samples a sink's topics whenever they change, and keeps its converters in step with them. It sets only a new
 * connector's, and only until the user has chosen one. `given` is whether the form opened with a config, whose
 * converters count as chosen. `settle` resolves once the latest topics have been dealt with, and `release` leaves
 * the converters to the user from then on.
 */
export function useConverters(
  form: UseFormReturn<FormValues>,
  { cluster, editing, options }: FormScope,
  given: boolean,
  active: boolean,
): { sampled: Sampled; settle: () => Promise<void>; release: () => void } {
  const [sampled, setSampled] = useState<Sampled>({})
  const settle = useRef(async () => {})
  const answer = useRef<{ question: string; formats: SinkFormats }>(undefined)
  // For each converter that is still the form's to set, its controls as the form left them.
  const [own] = useState(() => {
    const free = (part: RecordPart): boolean =>
      !editing.stored && editing.bound?.card.origin !== 'settings' && !(given && editing.base[`${part}.converter`])
    return new Map(RECORD_PARTS.filter(free).map((part) => [part, converterControls(editing, form.getValues(), part)]))
  })
  const anyTeam = options.admin ? null : options.teams[0]?.name

  useEffect(() => {
    if (!active || !isSink(editing)) return
    let timer: ReturnType<typeof setTimeout> | undefined
    let request = new AbortController()
    let asking: Promise<void> | undefined
    let question = answer.current?.question
    let setting = false
    let ended = false
    let choices = resettingChoices(editing, form.getValues())

    function bodyOf(values: FormValues) {
      const config = configOf(editing, values)
      const elsewhere = config['consumer.override.bootstrap.servers']?.trim()
      const [topics, pattern] = ['topics', 'topics.regex'].map((key) => (elsewhere ? '' : (config[key]?.trim() ?? '')))
      return { team: values.team || anyTeam, topics, pattern }
    }

    function noteControls(): void {
      choices = resettingChoices(editing, form.getValues())
      for (const part of own.keys()) own.set(part, converterControls(editing, form.getValues(), part))
    }

    function setConverters(): void {
      if (ended) return
      const values = form.getValues()
      if (choices !== resettingChoices(editing, values)) noteControls()
      for (const [part, controls] of own) {
        if (controls === converterControls(editing, values, part)) continue
        own.delete(part)
        setSampled((shown) => ({ ...shown, set: false }))
      }
      const formats = answer.current?.question === question ? answer.current?.formats : undefined
      const next = formats && withConverters(editing, values, [...own.keys()], formats)
      if (!next) return
      const changed = next.fields.flatMap((text, index) => (text === values.fields[index] ? [] : [index]))
      const rowsChanged = JSON.stringify(next.rows) !== JSON.stringify(values.rows)
      setting = true
      for (const index of changed) form.setValue(`fields.${index}`, next.fields[index]!)
      if (rowsChanged) form.setValue('rows', next.rows)
      setting = false
      noteControls()
      setSampled((shown) => ({ ...shown, set: true }))
    }

    async function ask(): Promise<void> {
      const { signal } = (request = new AbortController())
      const body = bodyOf(form.getValues())
      if (!body.topics && !body.pattern) return setSampled(({ set }) => ({ set }))
      const result = await callApi(catalogRoutes.getSinkFormats, { params: { cluster }, body }, signal)
      if (signal.aborted) return
      if (!result.ok) return setSampled(({ set }) => ({ set, failure: result.problem.detail }))
      answer.current = { question: JSON.stringify(body), formats: result.data }
      setSampled(({ set }) => ({ set, formats: result.data }))
      setConverters()
    }

    function askNow(): Promise<void> {
      clearTimeout(timer)
      return (asking ??= ask())
    }

    function onChange(): void {
      if (setting) return
      const latest = JSON.stringify(bodyOf(form.getValues()))
      if (latest !== question) {
        question = latest
        clearTimeout(timer)
        request.abort()
        asking = undefined
        timer = setTimeout(askNow, PAUSE_MS)
      }
      // One edit may set several controls, and is judged when it is whole.
      queueMicrotask(setConverters)
    }

    settle.current = async () => (answer.current?.question === question || own.size === 0 ? undefined : askNow())
    const unsubscribe = form.subscribe({ formState: { values: true }, callback: onChange })
    onChange()
    return () => {
      ended = true
      unsubscribe()
      clearTimeout(timer)
      request.abort()
      settle.current = async () => {}
    }
  }, [active, anyTeam, cluster, editing, form, own])

  function release(): void {
    own.clear()
    setSampled((shown) => ({ ...shown, set: false }))
  }

  return { sampled, settle: () => settle.current(), release }
}
