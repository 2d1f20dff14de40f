import { Ban } from 'lucide-react'
import type { ReactNode } from 'react'
import { AccessHelp } from '@/components/shell/access-help'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Card } from '@/components/ui/panel'

interface NoFormProps {
  title: string
  back: { href: string }
  children: ReactNode
}

export function NoForm({ title, back, children }: NoFormProps): ReactNode {
  return (
    <Card>
      <EmptyState icon={Ban} title={title} action={<LinkButton href={back.href}>Go back</LinkButton>}>
        {children}
      </EmptyState>
    </Card>
  )
}

export function NoTeam({ back }: { back: { href: string } }): ReactNode {
  return (
    <NoForm title="You are in no team" back={back}>
      <AccessHelp />
    </NoForm>
  )
}
