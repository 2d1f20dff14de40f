'use client'

import { Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { callApi } from '@/components/ui/call-api'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { DialogButton } from '@/components/ui/dialog'
import { connectorRoutes } from '@/lib/contract/routes/connectors'
import type { ConnectorKey } from '@/lib/domain/connector/key'

type DeleteButtonProps = ConnectorKey & { revision: string | null; refusal: string | null }

/** A save made while the dialog is open fails the deletion. */
export function DeleteButton({ cluster, name, revision, refusal }: DeleteButtonProps): ReactNode {
  return (
    <DialogButton
      className="text-danger"
      disabledReason={refusal}
      dialog={(close) => (
        <ConfirmDialog
          title={`Delete ${name}?`}
          description={`This removes it from the registry and from Kafka Connect on ${cluster}. Its topics and their records stay.`}
          phrase={name}
          verb="Delete connector"
          call={() => callApi(connectorRoutes.deleteConnector, { params: { cluster, name }, ifMatch: revision })}
          onClose={close}
        />
      )}
    >
      <Trash2 aria-hidden />
      Delete
    </DialogButton>
  )
}
