import type { ReactNode } from 'react'

/** Control characters other than a line feed and a tab, and those that take no room or change the text's direction. */
const INVISIBLE = /([^\P{Cc}\n\t]|[\p{Cf}\u2028\u2029])/u
/** With more escapes than this, an element for each would make the page slow. */
const MAX_MARKED = 5000

function escapeOf(character: string): string {
  const hex = character.codePointAt(0)!.toString(16)
  return character === '\r' ? '\\r' : hex.length > 4 ? `\\u{${hex}}` : `\\u${hex.padStart(4, '0')}`
}

/** A record's text, with a marked escape in place of each character that a browser would hide or obey. */
export function VisibleText({ text }: { text: string }): ReactNode {
  const parts = text.split(INVISIBLE).map((part, index) => (index % 2 === 0 ? part : escapeOf(part)))
  if (parts.length > 2 * MAX_MARKED) return parts.join('')
  return parts.map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="rounded-sm bg-warning-soft text-warning">
        {part}
      </span>
    ),
  )
}
