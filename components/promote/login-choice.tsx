import type { ReactNode } from 'react'
import { Checkbox } from '@/components/ui/input'
import { holdsSecret, isLoginKey } from '@/lib/domain/catalog/editing/logins'
import type { KeyChoice } from '@/lib/domain/catalog/editing/promoted-config'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { ValueField } from './choice-row'
import type { Adjustments } from './use-promotion'

interface LoginChoiceProps {
  id: string
  choices: KeyChoice[]
  from: string
  to: string
  errorOf: (key: string) => string | undefined
  adjustments: Adjustments
  onAdjust: (adjustments: Adjustments) => void
}

/** One choice for all the keys of a login, and a box for each value that it may need. */
export function LoginChoice({ id, choices, from, to, errorOf, adjustments, onAdjust }: LoginChoiceProps): ReactNode {
  const { keep, values } = adjustments
  const differing = choices.filter(({ source, target }) => source !== HIDDEN || target === null)
  const kept = (differing[0] && keep[differing[0].key]) ?? choices[0]!.kept
  const hasOwn = choices.some(({ key, target }) => target !== null && (isLoginKey(key) || holdsSecret(target)))
  const login = id === 'connector' ? 'login' : `${id} login`
  const asked = choices.filter(({ key, source, target }) =>
    kept
      ? target === HIDDEN || (source === HIDDEN && target !== null)
      : source !== null && (isLoginKey(key) || holdsSecret(source)),
  )

  function choose(checked: boolean): void {
    const others = Object.entries(values).filter(([key]) => !choices.some((choice) => choice.key === key))
    const chosen = differing.map(({ key }) => [key, checked])
    onAdjust({ keep: { ...keep, ...Object.fromEntries(chosen) }, values: Object.fromEntries(others) })
  }

  return (
    <div className="space-y-3">
      {differing.length > 0 && (
        <label className="flex gap-2.5">
          <Checkbox className="mt-0.5" checked={kept} onChange={({ target }) => choose(target.checked)} />
          <span className="min-w-0 wrap-anywhere">
            {hasOwn ? `Keep the ${login} of ${to}` : `Leave ${to} without the ${login} of ${from}`}
            {differing
              .filter((choice) => !asked.includes(choice))
              .map(({ key, source, target }) => (
                <span key={key} className="block text-[13px] text-muted">
                  <code className="text-xs">{key}</code>: {(kept ? target : source) ?? 'unset'}
                  {errorOf(key) && <span className="block text-danger">{errorOf(key)}</span>}
                </span>
              ))}
          </span>
        </label>
      )}
      {asked.map(({ key, source, target }) => (
        <ValueField
          key={key}
          choice={{ key, kept, source: kept ? HIDDEN : source, target: kept ? target : null }}
          error={errorOf(key)}
          {...{ to, adjustments, onAdjust }}
        />
      ))}
    </div>
  )
}
