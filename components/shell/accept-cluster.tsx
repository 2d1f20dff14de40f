'use client'

import { useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { callApi } from '@/components/ui/call-api'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { clusterRoutes } from '@/lib/contract/routes/clusters'

export function AcceptCluster({ cluster, admin }: { cluster: string; admin: boolean }): ReactNode {
  const [open, setOpen] = useState(false)
  return (
    <>
      <Button
        size="sm"
        disabledReason={admin ? null : 'Only an admin can accept another Kafka cluster.'}
        onClick={() => setOpen(true)}
      >
        Accept this cluster
      </Button>
      {open && (
        <ConfirmDialog
          title={`Accept the new Kafka cluster for ${cluster}?`}
          description="The worker then applies every connector in this registry to the Kafka Connect at that address. If the address is a mistake, correct the settings instead."
          phrase={cluster}
          verb="Accept"
          call={() => callApi(clusterRoutes.acceptCluster, { params: { cluster } })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  )
}
