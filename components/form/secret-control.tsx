import type { ReactNode } from 'react'
import { Input } from '@/components/ui/input'
import { HIDDEN } from '@/lib/connector/secrets'
import type { FieldControlProps } from './field-control-props'
import { useFormScope } from './form-scope'
import { keepPastedLines } from './pasted-lines'

export const ASKED_AGAIN = 'Secrets are not copied. Enter it again.'

export function SecretControl({ field, control, value, openedWith, onChange }: FieldControlProps): ReactNode {
  const { stored } = useFormScope().editing
  const kept = openedWith === HIDDEN && Boolean(stored)
  const hidden = value === HIDDEN
  const removed = kept && value === ''
  const lines = value.trim().split(/\r\n?|\n/).length
  const whileHidden = stored ? 'Stored. Type to replace it.' : ASKED_AGAIN
  const otherwise = removed ? 'It is removed when you save.' : field.placeholder
  return (
    <>
      <Input
        {...control}
        type={value.startsWith('${') ? 'text' : 'password'}
        autoComplete="new-password"
        placeholder={hidden ? whileHidden : lines > 1 ? `${lines} lines. Type or paste to replace them.` : otherwise}
        value={hidden || lines > 1 ? '' : value}
        onChange={({ target }) => onChange(target.value || (kept ? HIDDEN : ''))}
        onPaste={keepPastedLines(onChange)}
      />
      {(removed || (hidden && !field.required)) && (
        <button
          type="button"
          className="self-start rounded-sm text-xs text-accent hover:underline"
          onClick={() => onChange(removed ? HIDDEN : '')}
        >
          {removed ? 'Keep the stored secret' : 'Do without this secret'}
        </button>
      )}
    </>
  )
}
