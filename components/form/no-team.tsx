import type { ReactNode } from 'react'
import { AccessHelp } from '@/components/shell/access-help'
import { NoForm } from './no-form'

export function NoTeam({ back }: { back: { href: string } }): ReactNode {
  return (
    <NoForm title="You are in no team" back={back}>
      <AccessHelp />
    </NoForm>
  )
}
