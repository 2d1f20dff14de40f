import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { json } from '@codemirror/lang-json'
import { bracketMatching, HighlightStyle, syntaxHighlighting } from '@codemirror/language'
import { EditorView, keymap, lineNumbers } from '@codemirror/view'
import { tags } from '@lezer/highlight'
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react'

const theme = EditorView.theme({
  '&': { fontSize: '13px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-geist-mono), monospace', lineHeight: '1.6' },
  '.cm-content': { minHeight: '20rem', padding: '12px 0', caretColor: 'var(--color-fg)' },
  '.cm-gutter': { minHeight: '20rem' },
  '.cm-gutters': { background: 'var(--color-subtle)', color: 'var(--color-muted)', border: 'none' },
})

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--color-accent)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--color-warning)' },
])

interface JsonEditorProps {
  initialText: string
  describedBy: string
  onChange: (text: string) => void
}

export default function JsonEditor({ initialText, describedBy, onChange }: JsonEditorProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null)
  const [doc] = useState(initialText)
  const changed = useEffectEvent(onChange)
  useEffect(() => {
    const view = new EditorView({
      doc,
      parent: parent.current!,
      extensions: [
        json(),
        history(),
        lineNumbers(),
        bracketMatching(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        syntaxHighlighting(colours),
        theme,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': 'Config as JSON', 'aria-describedby': describedBy }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
      ],
    })
    return () => view.destroy()
  }, [doc, describedBy])
  return <div ref={parent} />
}
