'use client'

import type { ReactNode } from 'react'
import { callApi } from '@/components/ui/call-api'
import { DialogButton } from '@/components/ui/dialog'
import { secretRoutes } from '@/lib/contract/routes/secrets'
import { OutcomeDialog } from './outcome-dialog'

export function ResealButton({ refusal }: { refusal: string | null }): ReactNode {
  return (
    <DialogButton
      size="sm"
      disabledReason={refusal}
      dialog={(close) => (
        <OutcomeDialog
          title="Reseal with the current key?"
          description="This rewrites every connector, deleted connector and request that needs an older key, or holds a secret in clear. No connector restarts."
          verb="Reseal records"
          call={() => callApi(secretRoutes.reseal, {})}
          report={({ resealed, skipped }) => ({ summary: `Records resealed: ${resealed}.`, outcomes: skipped })}
          onClose={close}
        />
      )}
    >
      Reseal
    </DialogButton>
  )
}
