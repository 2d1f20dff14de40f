'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import type { ApiResult } from '@/components/ui/call-api'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import type { FormDialogBasics } from '@/components/ui/form-dialog'
import { useCall } from '@/components/ui/use-api'
import type { RotationOutcome } from '@/lib/contract/schemas/rotation'

interface OutcomeDialogProps<Result> extends FormDialogBasics {
  call: () => Promise<ApiResult<Result>>
  report: (result: Result) => { summary: string; outcomes: RotationOutcome[] }
}

/** Confirms a call that concerns several connectors, and then says what became of each. */
export function OutcomeDialog<Result>(props: OutcomeDialogProps<Result>): ReactNode {
  const { title, description, verb, call, report, onClose } = props
  const router = useRouter()
  const { mutate, isPending: busy, data, error: problem } = useCall(() => call().finally(() => router.refresh()))
  const done = data && report(data.data)

  return (
    <Dialog onClose={() => busy || onClose()} title={title} description={description}>
      {problem && <Alert tone="danger">{problem.detail}</Alert>}
      {done && (
        <>
          <Alert tone={done.outcomes.some(({ error }) => error) ? 'warning' : 'success'}>{done.summary}</Alert>
          <ul className="mt-2 divide-y">
            {done.outcomes.map(({ cluster, name, error, unconfirmed }, index) => (
              <li key={index} className="py-2 wrap-anywhere">
                <p className="flex items-center justify-between gap-3">
                  {name} on {cluster}
                  <Badge tone={error ? 'warning' : 'success'}>
                    {unconfirmed ? 'Not confirmed' : error ? 'Not done' : 'Accepted'}
                  </Badge>
                </p>
                {error && <p className="text-[13px] text-muted">{error}</p>}
              </li>
            ))}
          </ul>
        </>
      )}
      <DialogActions>
        {!done && (
          <Button disabled={busy} onClick={onClose}>
            Cancel
          </Button>
        )}
        <Button variant="primary" loading={busy} onClick={done ? onClose : () => mutate()}>
          {done ? 'Done' : verb}
        </Button>
      </DialogActions>
    </Dialog>
  )
}
