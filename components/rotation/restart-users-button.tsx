'use client'

import { RotateCw } from 'lucide-react'
import type { ReactNode } from 'react'
import { callApi } from '@/components/ui/call-api'
import { DialogButton } from '@/components/ui/dialog'
import { secretRoutes } from '@/lib/contract/routes/secrets'
import { OutcomeDialog } from './outcome-dialog'

interface RestartUsersButtonProps {
  reference: string
  /** How many of its users the caller may restart. */
  count: number
  refusal: string | null
}

export function RestartUsersButton({ reference, count, refusal }: RestartUsersButtonProps): ReactNode {
  return (
    <DialogButton
      live
      size="sm"
      disabledReason={refusal}
      dialog={(close) => (
        <OutcomeDialog
          title={`Restart ${count} ${count === 1 ? 'connector' : 'connectors'}?`}
          description={`Their tasks read \${${reference}} again as they start. Paused and stopped connectors stay so.`}
          verb="Restart"
          call={() => callApi(secretRoutes.restartReferenceUsers, { body: { reference } })}
          report={({ results }) => ({
            summary: `Kafka Connect is restarting ${results.filter(({ error }) => !error).length} of ${results.length}.`,
            outcomes: results,
          })}
          onClose={close}
        />
      )}
    >
      <RotateCw aria-hidden />
      Restart all
    </DialogButton>
  )
}
