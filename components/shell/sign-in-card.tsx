import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { buttonClass } from '@/components/ui/button-style'
import { Card } from '@/components/ui/panel'
import { withQuery } from '@/lib/contract/paths'
import { SIGN_IN_ADVICE, type SignInError } from '@/lib/domain/access/sign-in-errors'
import { Logo } from './logo'

/** `Configuration` is next-auth's word for a sign-in that could not start. */
function messageFor(error: string): string {
  const kind = error === 'Configuration' ? 'unreachable' : error
  return SIGN_IN_ADVICE[Object.hasOwn(SIGN_IN_ADVICE, kind) ? (kind as SignInError) : 'other'].message
}

export function SignInCard({
  next,
  error,
  signedOut,
}: {
  next?: string
  error?: string
  signedOut: boolean
}): ReactNode {
  return (
    <main className="grid min-h-dvh place-items-center p-4">
      <div className="w-full max-w-sm pb-16">
        <Card className="p-8">
          <Logo className="mx-auto size-11" />
          <h1 className="mt-5 text-center text-xl font-semibold tracking-tight">Sign in to Patchbay</h1>
          <p className="mt-1.5 text-center text-muted">Self-service for Kafka Connect</p>
          {error !== undefined && (
            <Alert tone="danger" title="Sign-in failed" className="mt-6">
              {messageFor(error)}
            </Alert>
          )}
          {signedOut && (
            <Alert tone="success" className="mt-6">
              You are signed out.
            </Alert>
          )}
          <a
            href={withQuery('/sign-in/start', '', { next: next ?? null })}
            className={buttonClass({ variant: 'primary', size: 'lg', className: 'mt-6 w-full' })}
          >
            Sign in with SSO
          </a>
        </Card>
        <p className="mt-5 text-center text-[13px] text-muted">Your teams and roles come from your SSO groups.</p>
      </div>
    </main>
  )
}
