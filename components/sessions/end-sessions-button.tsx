'use client'

import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { CommentDialog } from '@/components/requests/comment-dialog'
import { Button } from '@/components/ui/button'
import { callApi } from '@/components/ui/call-api'
import { accessRoutes } from '@/lib/contract/routes/access'

export function EndSessionsButton({ id, name, self }: { id: string; name: string; self: boolean }): ReactNode {
  const router = useRouter()
  const [open, setOpen] = useState(false)
  return (
    <>
      <Button size="sm" aria-label={`End sessions of ${name}`} onClick={() => setOpen(true)}>
        End sessions
      </Button>
      {open && (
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
          onDone={() => router.refresh()}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  )
}
