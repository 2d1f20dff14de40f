'use client'

import { ArchiveRestore } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { connectorPath } from '@/lib/contract/paths'
import type { DeletedConnector } from '@/lib/contract/schemas/history'
import { RestoreForm } from './restore-form'

export function RestoreButton({ cluster, name, refusal }: DeletedConnector): ReactNode {
  const router = useRouter()
  const [open, setOpen] = useState(false)
  return (
    <>
      <Button size="sm" disabledReason={refusal} onClick={() => setOpen(true)}>
        <ArchiveRestore aria-hidden />
        Restore
      </Button>
      <Dialog
        open={open}
        wide
        onOpenChange={setOpen}
        title={`Restore ${name}?`}
        description={`This creates it again on ${cluster}, with the config, secrets, team and run state that it last had.`}
      >
        <Alert tone="warning" title="Kafka Connect keeps offsets by name" className="mb-4">
          It goes on from where it stopped, not from the start. Whatever has expired since then, in a topic or in the
          source&apos;s own log, is missed.
        </Alert>
        <RestoreForm
          params={{ cluster, name }}
          verb="Restore connector"
          onDone={() => router.push(connectorPath({ cluster, name }))}
          onClose={() => setOpen(false)}
        />
      </Dialog>
    </>
  )
}
