import type { ReactNode } from 'react'

/** The document's texts use no Markdown but code spans and paragraphs. */
export function Prose({ text = '', className }: { text?: string; className?: string }): ReactNode {
  return text
    .split('\n\n')
    .filter(Boolean)
    .map((paragraph) => (
      <p key={paragraph} className={className}>
        {paragraph.split('`').map((part, index) =>
          index % 2 === 0 ? (
            part
          ) : (
            <code key={index} className="rounded bg-subtle px-1 text-[0.92em] wrap-anywhere text-fg">
              {part}
            </code>
          ),
        )}
      </p>
    ))
}
