import type { ReactNode } from 'react'
import { KeyMessages } from '@/components/requests/check-messages'
import { useStreamStatus } from '@/components/shell/live'
import { SignInAgain } from '@/components/shell/sign-in-again'
import { Alert } from '@/components/ui/alert'
import { LinkButton } from '@/components/ui/button'
import type { SaveFailure } from './use-save'

/** The page's banners may hold the cure, so they come into view too. */
function arrive(element: HTMLElement | null): void {
  if (!element) return
  scrollTo(0, 0)
  element.focus()
}

export function FailureAlert({ title, detail, errors, href, signedOut }: SaveFailure): ReactNode {
  const bannerHasLink = useStreamStatus() === 'signed-out'
  return (
    <Alert
      ref={arrive}
      data-failure
      tabIndex={-1}
      tone="danger"
      title={title}
      className="scroll-mt-20 outline-none"
      action={href ? <LinkButton href={href}>Open it</LinkButton> : signedOut && !bannerHasLink && <SignInAgain />}
    >
      {detail}
      <KeyMessages messages={errors} />
    </Alert>
  )
}
