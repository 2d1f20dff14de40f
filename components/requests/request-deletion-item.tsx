import { Trash2 } from 'lucide-react'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { callApi } from '@/components/ui/call-api'
import { MoreItem } from '@/components/ui/more-menu'
import { reviewRoutes } from '@/lib/contract/routes/review'
import { requestPath } from '@/lib/contract/schemas/request'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { CommentDialog } from './comment-dialog'

export function RequestDeletionItem({ refusal, ...address }: ConnectorKey & { refusal: string | null }): ReactNode {
  const router = useRouter()
  return (
    <MoreItem
      icon={Trash2}
      label="Request deletion"
      disabledReason={refusal}
      dialog={(close) => (
        <CommentDialog
          title={`Ask to delete ${address.name}?`}
          description="It stays as it is until an admin approves. You can pause or stop it meanwhile."
          verb="Request deletion"
          asks="Comment"
          call={(comment) => callApi(reviewRoutes.requestDeletion, { params: address, body: { comment } })}
          onDone={({ id }) => router.push(requestPath(id))}
          onClose={close}
        />
      )}
    />
  )
}
