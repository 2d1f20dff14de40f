import type { ReactNode } from 'react'
import { NoForm } from './no-form'

export function NoTeam({ back }: { back: { href: string } }): ReactNode {
  return (
    <NoForm title="You are in no team" back={back}>
      To create connectors, ask to join your team&apos;s SSO group, and sign in again.
    </NoForm>
  )
}
