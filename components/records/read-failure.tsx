import { CircleAlert, Lock } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import type { ApiProblem } from '@/components/ui/call-api'
import { EmptyState } from '@/components/ui/empty-state'
import { Card } from '@/components/ui/panel'

interface ReadFailureProps {
  /** What was to be read, such as "records". */
  what: string
  problem: ApiProblem
  onRetry: () => void
  /** Another way on. */
  children?: ReactNode
}

/** The server's sentence names the role, the setting or the ACL that is missing. */
export function ReadFailure({ what, problem: { status, detail }, onRetry, children }: ReadFailureProps): ReactNode {
  return (
    <Card role="alert">
      <EmptyState
        icon={status === 403 ? Lock : CircleAlert}
        title={status === 403 ? `You cannot see these ${what}` : `The ${what} could not be read`}
        action={
          <>
            {children}
            {status !== 403 && <Button onClick={onRetry}>Try again</Button>}
          </>
        }
      >
        {status === 0 ? 'Patchbay did not answer. Check your connection.' : detail}
      </EmptyState>
    </Card>
  )
}
