'use client'

import { Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { Dialog, DialogButton } from '@/components/ui/dialog'
import { shortRevision } from '@/lib/contract/schemas/history'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { RestoreForm } from './restore-form'

type RollbackButtonProps = ConnectorKey & { revision: string; current: string; refusal: string | null }

export function RollbackButton({ revision, current, refusal, ...address }: RollbackButtonProps): ReactNode {
  // The dialog keeps the revision that its diff starts from: a save made meanwhile must fail the rollback.
  const dialog = (close: () => void): ReactNode => (
    <Dialog
      wide
      onClose={close}
      title={`Roll back to ${shortRevision(revision)}?`}
      description="This saves that revision's config as a new one. The team and the run state stay as they are."
    >
      <RestoreForm params={address} revisions={{ wanted: revision, current }} onClose={close} />
    </Dialog>
  )
  return (
    <DialogButton size="sm" disabledReason={refusal} dialog={dialog}>
      <Undo2 aria-hidden />
      Roll back to this
    </DialogButton>
  )
}
