import { SkipForward } from 'lucide-react'
import type { ReactNode } from 'react'
import { useOrder } from '@/components/runs/use-order'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { callApi } from '@/components/ui/call-api'
import { runRoutes } from '@/lib/contract/routes/runs'
import type { DeadLetter } from '@/lib/contract/schemas/dead-letters'
import type { ConnectorKey } from '@/lib/domain/connector/key'

const OUTAGE =
  'The record is not at fault: the other system is down, or refuses the connector. Restart the sink once it is back.'

interface SetAsideProps {
  address: ConnectorKey
  /** Absent where records are off, and for a row that a database has rejected. */
  letter?: DeadLetter
  refusal: string | null
}

/** It loses nothing, and so asks for no confirmation. */
export function SetAsideButton({ address, letter, refusal }: SetAsideProps): ReactNode {
  const { mutate, isPending, error } = useOrder(
    () => callApi(runRoutes.setAside, { params: address, body: { ids: letter && [letter.id] } }),
    () => {},
  )
  if (letter?.outage) return <Alert tone="warning">{OUTAGE}</Alert>
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <Button variant="primary" loading={isPending} disabledReason={refusal} onClick={() => mutate()}>
          <SkipForward aria-hidden />
          Set it aside
        </Button>
        <p className="min-w-0 flex-1 basis-56 text-[13px] text-muted">
          The record that stopped it is kept among the dead letters, and every other record is delivered.
        </p>
      </div>
      {error && <Alert tone="danger">{error.detail}</Alert>}
    </>
  )
}
