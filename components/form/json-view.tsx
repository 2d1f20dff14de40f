import { lazy, Suspense, useId, useState, type ReactNode } from 'react'
import { useFormContext } from 'react-hook-form'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { Card } from '@/components/ui/panel'
import { fromJsonText, toJsonText } from '@/lib/domain/catalog/editing/json-text'
import { mapConfig, type Config } from '@/lib/domain/connector/config'
import { isReference } from '@/lib/domain/secrets/references'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { configOf, isSecretKey, type FormValues } from './editing'
import { useFormScope } from './form-scope'

const JsonEditor = lazy(() => import('./json-editor'))

interface JsonViewProps {
  /** Why the text is not a config. The form then holds the last one that was. */
  problem?: string
  onProblem: (problem: string | undefined) => void
  onConfig: (config: Config) => void
}

export function JsonView({ problem, onProblem, onConfig }: JsonViewProps): ReactNode {
  const { editing } = useFormScope()
  const { getValues } = useFormContext<FormValues>()
  const noteId = useId()

  /** A secret that was typed into the form stays out of sight here. */
  function open(count: number): { count: number; text: string; secrets: Map<string, string> } {
    const name = getValues('name')
    const config = { ...(name && { name }), ...configOf(editing, getValues()) }
    const isSecret = (key: string, value: string): boolean =>
      isSecretKey(editing, getValues('markedSecret'), key) && value !== '' && !isReference(value)
    const secrets = new Map(Object.entries(config).filter(([key, value]) => isSecret(key, value)))
    return { count, secrets, text: toJsonText(mapConfig(config, (value, key) => (secrets.has(key) ? HIDDEN : value))) }
  }
  const [opened, setOpened] = useState(() => open(0))

  function onChange(text: string): void {
    const result = fromJsonText(text)
    if ('problem' in result) return onProblem(result.problem)
    const name = editing.stored?.name
    if (name && (result.config.name ?? name) !== name)
      return onProblem('name: A connector cannot be renamed. Duplicate it instead.')
    onProblem(undefined)
    onConfig(mapConfig(result.config, (value, key) => (value === HIDDEN ? (opened.secrets.get(key) ?? value) : value)))
  }

  function revert(): void {
    setOpened(open(opened.count + 1))
    onProblem(undefined)
  }

  return (
    <>
      <Card className="overflow-hidden outline-accent/25 focus-within:border-accent focus-within:outline-3">
        <Suspense fallback={<p className="h-80 p-4 text-muted">Loading the editor…</p>}>
          <JsonEditor key={opened.count} initialText={opened.text} describedBy={noteId} onChange={onChange} />
        </Suspense>
      </Card>
      <div id={noteId}>
        {problem ? (
          <Alert
            role="status"
            tone="danger"
            title={problem}
            action={<Button onClick={revert}>Undo to the last valid JSON</Button>}
          >
            Fix it to go on. Your text stays here until then.
          </Alert>
        ) : (
          <p className="text-[13px] text-muted">Edits here reach the form. {HIDDEN} keeps a secret as it is.</p>
        )}
      </div>
    </>
  )
}
