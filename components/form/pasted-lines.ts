import type { ClipboardEvent } from 'react'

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
