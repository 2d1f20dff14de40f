import { Download, Send } from 'lucide-react'
import { useState, type ComponentProps, type ReactNode } from 'react'
import { useOrder } from '@/components/runs/use-order'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { callApi } from '@/components/ui/call-api'
import { Dialog, DialogActions, DialogButton } from '@/components/ui/dialog'
import { CommentField } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { Skeleton } from '@/components/ui/skeleton'
import { useApi } from '@/components/ui/use-api'
import { counted } from '@/lib/base/text'
import { dryRunOf } from '@/lib/contract/client'
import { runRoutes } from '@/lib/contract/routes/runs'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { useDownload } from './use-download'

interface ResendProps {
  address: ConnectorKey
  /** With neither, all that are open. */
  selection: { ids?: string[]; cause?: string }
}

function ResendDialog({ address, selection, onClose }: ResendProps & { onClose: () => void }): ReactNode {
  const [comment, setComment] = useState('')
  const preview = useApi(dryRunOf(runRoutes.resendDeadLetters), {
    params: address,
    body: { ...selection, dryRun: true },
  })
  const body = { ...selection, comment: comment.trim() || undefined }
  const { mutate, isPending, error } = useOrder(
    () => callApi(runRoutes.resendDeadLetters, { params: address, body }),
    onClose,
  )
  const download = useDownload(address, { status: 'open', cause: selection.cause })

  if (preview.error)
    return (
      <Dialog title="They cannot be resent" description={preview.error.detail} onClose={onClose}>
        {download.error && <Alert tone="danger">{download.error.detail}</Alert>}
        <DialogActions>
          <Button loading={download.isPending} onClick={() => download.mutate()}>
            <Download aria-hidden />
            Download
          </Button>
          <Button onClick={onClose}>OK</Button>
        </DialogActions>
      </Dialog>
    )
  const { data } = preview
  return (
    <FormDialog
      title={`Resend ${data ? counted(data.count, 'dead letter') : 'dead letters'}?`}
      description="They pass through the sink's present config to its destination, and not back into the topic. Any that fail again stay here, with the new reason."
      verb={data?.needsReview ? 'Request review' : 'Resend'}
      busy={isPending || !data}
      error={error?.detail}
      onSubmit={() => data && mutate()}
      onClose={onClose}
    >
      {!data && <Skeleton className="w-64" />}
      {data?.warnings.map((warning) => (
        <Alert key={warning} tone="warning">
          {warning}
        </Alert>
      ))}
      <CommentField help="History keeps it." value={comment} onChange={setComment} />
    </FormDialog>
  )
}

export function ResendButton({
  address,
  selection,
  children,
  ...button
}: ResendProps & ComponentProps<typeof Button>): ReactNode {
  return (
    <DialogButton {...button} dialog={(close) => <ResendDialog {...{ address, selection }} onClose={close} />}>
      <Send aria-hidden />
      {children}
    </DialogButton>
  )
}
