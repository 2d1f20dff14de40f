'use client'

import type { ReactNode } from 'react'
import { callApi } from '@/components/ui/call-api'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { DialogButton } from '@/components/ui/dialog'
import { clusterRoutes } from '@/lib/contract/routes/clusters'
import { useViewer } from './viewer'

export function AcceptCluster({ cluster }: { cluster: string }): ReactNode {
  const { admin } = useViewer()
  return (
    <DialogButton
      size="sm"
      disabledReason={admin ? null : 'Only an admin can accept another Kafka cluster.'}
      dialog={(close) => (
        <ConfirmDialog
          title={`Accept the new Kafka cluster for ${cluster}?`}
          description="The worker then applies every connector in this registry to the Kafka Connect at that address. If the address is a mistake, correct the settings instead."
          phrase={cluster}
          verb="Accept"
          call={() => callApi(clusterRoutes.acceptCluster, { params: { cluster } })}
          // The banner follows the stream, and a refresh would disturb a form.
          onDone={() => {}}
          onClose={close}
        />
      )}
    >
      Accept this cluster
    </DialogButton>
  )
}
