'use client'

import { Trash2 } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { callApi } from '@/components/ui/call-api'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { connectorRoutes } from '@/lib/contract/routes/connectors'
import type { ConnectorKey } from '@/lib/domain/connector/key'

type DeleteButtonProps = ConnectorKey & { revision: string | null; refusal: string | null }

export function DeleteButton({ cluster, name, revision, refusal }: DeleteButtonProps): ReactNode {
  const router = useRouter()
  // The revision that was on screen when the dialog opened: a save made meanwhile must fail the deletion.
  const [seen, setSeen] = useState<{ revision: string | null }>()
  return (
    <>
      <Button className="text-danger" disabledReason={refusal} onClick={() => setSeen({ revision })}>
        <Trash2 aria-hidden />
        Delete
      </Button>
      {seen && (
        <ConfirmDialog
          title={`Delete ${name}?`}
          description={`This removes it from the registry and from Kafka Connect on ${cluster}. Its topics and their records stay.`}
          phrase={name}
          verb="Delete connector"
          call={() => callApi(connectorRoutes.deleteConnector, { params: { cluster, name }, ifMatch: seen.revision })}
          onDone={() => router.refresh()}
          onClose={() => setSeen(undefined)}
        />
      )}
    </>
  )
}
