'use client'

import { ArchiveRestore } from 'lucide-react'
import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Dialog, DialogButton } from '@/components/ui/dialog'
import type { DeletedConnector } from '@/lib/contract/schemas/history'
import { RestoreForm } from './restore-form'

export function RestoreButton({ cluster, name, refusal }: DeletedConnector): ReactNode {
  const dialog = (close: () => void): ReactNode => (
    <Dialog
      wide
      onClose={close}
      title={`Restore ${name}?`}
      description={`This creates it again on ${cluster}, with the config, secrets, team and run state that it last had.`}
    >
      <Alert tone="warning" title="Kafka Connect keeps offsets by name" className="mb-4">
        It goes on from where it stopped, not from the start. Whatever has expired since then, in a topic or in the
        source&apos;s own log, is missed.
      </Alert>
      <RestoreForm params={{ cluster, name }} onClose={close} />
    </Dialog>
  )
  return (
    <DialogButton size="sm" disabledReason={refusal} dialog={dialog}>
      <ArchiveRestore aria-hidden />
      Restore
    </DialogButton>
  )
}
