'use client'

import { useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { callApi } from '@/components/ui/call-api'
import { secretRoutes } from '@/lib/contract/routes/secrets'
import { OutcomeDialog } from './outcome-dialog'

export function ResealButton({ refusal }: { refusal: string | null }): ReactNode {
  const [open, setOpen] = useState(false)
  return (
    <>
      <Button size="sm" disabledReason={refusal} onClick={() => setOpen(true)}>
        Reseal
      </Button>
      {open && (
        <OutcomeDialog
          title="Reseal with the current key?"
          description="This rewrites every connector, deleted connector and request that needs an older key, or holds a secret in clear. No connector restarts."
          verb="Reseal records"
          call={() => callApi(secretRoutes.reseal, {})}
          report={({ resealed, skipped }) => ({ summary: `Records resealed: ${resealed}.`, outcomes: skipped })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  )
}
