'use client'

import { Undo2 } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Checkbox } from '@/components/ui/input'
import { connectorPath } from '@/lib/contract/paths'
import { shortRevision } from '@/lib/contract/schemas/history'
import { requestPath } from '@/lib/contract/schemas/request'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { RestoreForm } from './restore-form'

type RollbackButtonProps = ConnectorKey & { revision: string; current: string; refusal: string | null }

export function RollbackButton({ revision, current, refusal, ...address }: RollbackButtonProps): ReactNode {
  const router = useRouter()
  // The revision that the diff starts from: a save made meanwhile must fail the rollback.
  const [seen, setSeen] = useState<string>()
  const [ownSecrets, setOwnSecrets] = useState(false)
  function close(): void {
    setSeen(undefined)
    setOwnSecrets(false)
  }
  return (
    <>
      <Button size="sm" disabledReason={refusal} onClick={() => setSeen(current)}>
        <Undo2 aria-hidden />
        Roll back to this
      </Button>
      {seen && (
        <Dialog
          open
          wide
          onOpenChange={close}
          title={`Roll back to ${shortRevision(revision)}?`}
          description="This saves that revision's config as a new one. The team and the run state stay as they are."
        >
          <RestoreForm
            params={address}
            rollback={{ revision, secrets: ownSecrets ? 'revision' : 'current' }}
            ifMatch={seen}
            verb="Roll back"
            secretChoice={
              <label className="flex items-center gap-2">
                <Checkbox checked={ownSecrets} onChange={({ target }) => setOwnSecrets(target.checked)} />
                Use the secrets of that revision, not today&apos;s
              </label>
            }
            onDone={(request) => router.push(request ? requestPath(request) : connectorPath(address))}
            onClose={close}
          />
        </Dialog>
      )}
    </>
  )
}
