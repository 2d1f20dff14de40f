import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import type { Tone } from '@/components/ui/tone'
import type { FieldError } from '@/lib/base/problem'

export function KeyMessages({ messages = [] }: { messages?: FieldError[] }): ReactNode {
  return messages.map(({ key, message }) => (
    <p key={key + message}>
      <code className="text-xs">{key}</code>: {message}
    </p>
  ))
}

export function CheckMessages({
  findings,
  ...alert
}: {
  tone: Tone
  title: string
  findings: FieldError[]
}): ReactNode {
  if (findings.length === 0) return null
  return (
    <Alert {...alert}>
      <KeyMessages messages={findings} />
    </Alert>
  )
}
