import type { ClipboardEvent, ComponentProps, ReactNode } from 'react'
import { Input } from './input'
import { straySpace } from './stray-space'

interface SecretProps {
  value: string
  onChange: (value: string) => void
}

/** White space cannot be seen in a masked box. It may be part of the secret, so it goes only when asked. */
export function StraySpaceNote({ value, onChange }: SecretProps): ReactNode {
  const stray = straySpace(value)
  if (!stray) return null
  return (
    <p role="alert" className="text-[13px] text-warning">
      This secret {stray.where} with white space, which is saved as part of it.{' '}
      <button type="button" className="rounded-sm text-accent underline" onClick={() => onChange(stray.trimmed)}>
        Remove the white space
      </button>
    </p>
  )
}

type SecretInputProps = Omit<ComponentProps<'input'>, keyof SecretProps> & SecretProps

/** A masked box of one line, in which Enter submits. It keeps the line breaks of a pasted key. */
export function SecretInput({ value, onChange, placeholder, ...props }: SecretInputProps): ReactNode {
  const lines = value.trim().split(/\r\n?|\n/).length
  return (
    <>
      <Input
        {...props}
        type={value.startsWith('${') ? 'text' : 'password'}
        autoComplete="new-password"
        placeholder={lines > 1 ? `${lines} lines. Type or paste to replace them.` : placeholder}
        value={lines > 1 ? '' : value}
        onChange={({ target }) => onChange(target.value)}
        onPaste={keepPastedLines(onChange)}
      />
      <StraySpaceNote value={value} onChange={onChange} />
    </>
  )
}

/** An input turns pasted line breaks into spaces, which would change a PEM key. This takes such a paste as it is. */
export function keepPastedLines(take: (value: string) => void): (event: ClipboardEvent<HTMLInputElement>) => void {
  return (event) => {
    const text = event.clipboardData.getData('text')
    if (!/[\r\n]/.test(text.trim())) return
    event.preventDefault()
    const { value, selectionStart, selectionEnd } = event.currentTarget
    take(value.slice(0, selectionStart ?? 0) + text + value.slice(selectionEnd ?? value.length))
  }
}
