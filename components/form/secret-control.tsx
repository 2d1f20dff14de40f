import type { ReactNode } from 'react'
import { SecretInput } from '@/components/ui/secret-input'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import type { FieldControlProps } from './field-control-props'
import { useFormScope } from './form-scope'

export const ASKED_AGAIN = 'Secrets are not copied. Enter it again.'

export function SecretControl({ field, control, value, openedWith, onChange }: FieldControlProps): ReactNode {
  const { stored } = useFormScope().editing
  const kept = openedWith === HIDDEN && Boolean(stored)
  const hidden = value === HIDDEN
  const removed = kept && value === ''
  const whileHidden = stored ? 'Stored. Type to replace it.' : ASKED_AGAIN
  const otherwise = removed ? 'It is removed when you save.' : field.placeholder
  return (
    <>
      <SecretInput
        {...control}
        placeholder={hidden ? whileHidden : otherwise}
        value={hidden ? '' : value}
        onChange={(text) => onChange(text || (kept ? HIDDEN : ''))}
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
