import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import type { Tone } from '@/components/ui/tone'
import type { FieldError } from '@/lib/base/problem'

export function CheckMessages({
  tone,
  title,
  findings,
}: {
  tone: Tone
  title: string
  findings: FieldError[]
}): ReactNode {
  if (findings.length === 0) return null
  return (
    <Alert tone={tone} title={title}>
      {findings.map(({ key, message }) => (
        <p key={key + message}>
          <code className="text-xs">{key}</code>: {message}
        </p>
      ))}
    </Alert>
  )
}
