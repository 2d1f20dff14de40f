import { useEffect, useRef } from 'react'
import type { UseFormReturn } from 'react-hook-form'
import { deadLetterNames, deadLetterTopicOf, suggestDeadLetterTopic } from '@/lib/domain/catalog/dead-letter-topic'
import { DEAD_LETTER_TOPIC, withDeadLetterTopic } from '@/lib/domain/catalog/error-handling'
import { cardKeys, configOf, isSink, type Editing, type FormOptions, type FormValues } from './editing'
import { fromRows, toRows } from './guided-keys'

const prefixesOf = ({ teams, admin }: FormOptions, team: string): string[] =>
  teams.find(({ name }) => name === team)?.topicPrefixes ?? (admin ? [''] : [])

/** The dead-letter topic that fits the form's name, team and topics, or '' if none does. */
function suggestedTopic(editing: Editing, options: FormOptions, values: FormValues): string {
  const prefixes = prefixesOf(options, values.team)
  return suggestDeadLetterTopic(values.name, prefixes, configOf(editing, values), options.sinkPatterns ?? [])
}

export const isEveryNameRead = (editing: Editing, options: FormOptions, values: FormValues): boolean =>
  deadLetterNames(values.name, prefixesOf(options, values.team)).length > 0 && !suggestedTopic(editing, options, values)

/**
 * Keeps a new sink's dead-letter topic in step with its name and team, until the user edits it. `first` is the value
 * that the form opened with, or undefined if that is to stay.
 */
export function useDeadLetterTopic(
  form: UseFormReturn<FormValues>,
  editing: Editing,
  options: FormOptions,
  first: string | undefined,
): void {
  const suggested = useRef(first)
  useEffect(() => {
    if (suggested.current === undefined || !isSink(editing) || cardKeys(editing).has(DEAD_LETTER_TOPIC)) return
    return form.subscribe({
      formState: { values: true },
      callback({ name: changed }) {
        // A reset names no field. It brings a whole config, such as the JSON view's, which is taken as it is.
        if (!changed || changed === 'guided') return
        const values = form.getValues()
        if (deadLetterTopicOf(configOf(editing, values)) !== suggested.current) return
        const next = suggestedTopic(editing, options, values)
        if (next === suggested.current) return
        suggested.current = next
        form.setValue('guided', toRows(withDeadLetterTopic(fromRows(values.guided), next)))
      },
    })
  }, [form, editing, options])
}
