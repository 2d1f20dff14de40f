'use client'

import type { ReactNode } from 'react'
import { CommentDialog } from '@/components/requests/comment-dialog'
import { callApi } from '@/components/ui/call-api'
import { DialogButton } from '@/components/ui/dialog'
import { accessRoutes } from '@/lib/contract/routes/access'

export function EndSessionsButton({ id, name, self }: { id: string; name: string; self: boolean }): ReactNode {
  return (
    <DialogButton
      size="sm"
      aria-label={`End sessions of ${name}`}
      dialog={(close) => (
        <CommentDialog
          title={`End the sessions of ${name}?`}
          description={
            self
              ? 'Your sessions and personal tokens stop working at once, this one too.'
              : 'Their sessions and personal tokens stop working at once. To keep them from signing in again, disable them at the identity provider.'
          }
          verb="End sessions and tokens"
          asks="Comment"
          call={(comment) => callApi(accessRoutes.endSessions, { body: { id, comment } })}
          onClose={close}
        />
      )}
    >
      End sessions
    </DialogButton>
  )
}
