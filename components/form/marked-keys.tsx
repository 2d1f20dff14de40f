import { Lock } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useFormContext, useWatch } from 'react-hook-form'
import { Button, RemoveButton } from '@/components/ui/button'
import { Field } from '@/components/ui/field'
import { isFieldRule, type CardField } from '@/lib/domain/catalog/card'
import type { Config } from '@/lib/domain/connector/config'
import { allMarks, markProblem } from '@/lib/domain/secrets/marks'
import { cardKeys, configOf, type FormValues } from './editing'
import { useFormScope } from './form-scope'
import { SuggestingInput } from './suggesting-input'

/** The keys that are marked as secret, and a function that sets or lifts one mark. */
export function useMarks(): [string[], (key: string) => void] {
  const { control, setValue } = useFormContext<FormValues>()
  const marks = useWatch({ control, name: 'markedSecret' })
  const toggle = (key: string): void => {
    const next = marks.includes(key) ? marks.filter((each) => each !== key) : allMarks(marks, [key])
    setValue('markedSecret', next, { shouldDirty: true })
  }
  return [marks, toggle]
}

/** A card's field sets the keys of its rules. Any other has its key as its id. */
export function useIsMarked({ id }: CardField): boolean {
  const [marks] = useMarks()
  const rules = useFormScope().editing.bound?.binding.rules ?? []
  return marks.some(
    (key) => key === id || rules.some((rule) => rule.key === key && isFieldRule(rule) && rule.field === id),
  )
}

export function MarkedKeys(): ReactNode {
  const { editing } = useFormScope()
  const { getValues } = useFormContext<FormValues>()
  const [marks, toggle] = useMarks()
  const [text, setText] = useState('')
  const [suggestions, setSuggestions] = useState<string[]>([])
  const [error, setError] = useState<string>()

  /** A field's key counts while the field is empty, so that it can be marked before the secret is typed. */
  const keysNow = (): Config => ({
    ...Object.fromEntries([...cardKeys(editing)].map((key) => [key, ''])),
    ...configOf(editing, getValues()),
  })

  function suggest(): void {
    const config = keysNow()
    setSuggestions(Object.keys(config).filter((key) => !marks.includes(key) && !markProblem(config, key)))
  }

  function mark(): void {
    const key = text.trim()
    const problem = markProblem(keysNow(), key)
    setError(problem)
    if (problem) return
    if (!marks.includes(key)) toggle(key)
    setText('')
  }

  return (
    <>
      <ul className="space-y-1 empty:hidden">
        {marks.map((key) => (
          <li key={key} className="flex items-center gap-2">
            <Lock aria-hidden className="size-4 shrink-0 text-muted" />
            <code className="min-w-0 text-xs wrap-anywhere">{key}</code>
            <RemoveButton label={`Lift the mark of ${key}`} onClick={() => toggle(key)} />
          </li>
        ))}
      </ul>
      <Field
        label="Mark one more"
        error={error}
        help="Passwords and tokens are found without a mark. A marked value is hidden from everyone, in history too, and lifting the mark does not show it again."
      >
        {(control) => (
          <div className="flex gap-2">
            <SuggestingInput
              {...control}
              value={text}
              suggestions={suggestions}
              placeholder="A key of this config"
              className="font-mono sm:text-xs"
              onFocus={suggest}
              onChange={({ target }) => setText(target.value)}
              onKeyDown={(event) => {
                if (event.key !== 'Enter') return
                event.preventDefault()
                mark()
              }}
            />
            <Button onClick={mark}>Mark</Button>
          </div>
        )}
      </Field>
    </>
  )
}
