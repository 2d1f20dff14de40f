import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { LinkButton } from '@/components/ui/button'
import type { Failure } from './use-save'

const focus = (element: HTMLElement | null): void => element?.focus()

export function FailureAlert({ failure: { title, detail, errors, href } }: { failure: Failure }): ReactNode {
  return (
    <Alert
      ref={focus}
      data-failure
      tabIndex={-1}
      tone="danger"
      title={title}
      className="outline-none"
      action={href && <LinkButton href={href}>Open it</LinkButton>}
    >
      {detail}
      {errors?.map(({ key, message }) => (
        <p key={key + message}>
          <code className="text-xs">{key}</code>: {message}
        </p>
      ))}
    </Alert>
  )
}
