import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import type { FormatAdvice, SourceOutput } from '@/lib/domain/catalog/editing/sink-for-source'

const SHOWN = 3

function topicsSentence({ topics, complete }: SourceOutput): string {
  if (topics.length === 0) return "The source's topics are not known until it has written to them, so type them in."
  const more = topics.length > SHOWN ? ` and ${topics.length - SHOWN} more` : ''
  const later = complete ? '' : ' Any that it starts to write later have to be added to the sink.'
  return `The source writes to ${topics.slice(0, SHOWN).join(', ')}${more}.${later}`
}

export function SourceNotice({ source, advice }: { source: SourceOutput; advice?: FormatAdvice }): ReactNode {
  return (
    <Alert
      className="mb-5"
      tone={advice?.unreadable ? 'warning' : 'info'}
      title={advice?.unreadable ? `This sink cannot read ${source.name}` : `A sink for ${source.name}`}
    >
      {advice?.unreadable ? advice.text : [topicsSentence(source), advice?.text].filter(Boolean).join(' ')}
    </Alert>
  )
}
