'use client'

import { Table2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { callApi } from '@/components/ui/call-api'
import { DialogButton } from '@/components/ui/dialog'
import { CommentField, Field } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { Input } from '@/components/ui/input'
import { runRoutes } from '@/lib/contract/routes/runs'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { useOrder } from './use-order'

function AddTableDialog({ address, onClose }: { address: ConnectorKey; onClose: () => void }): ReactNode {
  const [table, setTable] = useState('')
  const [comment, setComment] = useState('')
  const body = { table, comment: comment.trim() || undefined }
  const { mutate, isPending, error } = useOrder(() => callApi(runRoutes.addTable, { params: address, body }), onClose)
  const atField = error?.errors.find(({ key }) => key === 'table')?.message
  return (
    <FormDialog
      title="Add a table"
      description="The table is checked first. Then the connector restarts with it, and copies its rows while the other tables keep streaming. They are not copied again."
      verb="Add and backfill"
      busy={isPending}
      error={atField ? undefined : error?.detail}
      onSubmit={() => mutate()}
      onClose={onClose}
    >
      <Field required label="Table" error={atField} help="One that is listed already is only backfilled.">
        {(control) => (
          <Input
            {...control}
            placeholder="public.customers"
            value={table}
            onChange={({ target }) => setTable(target.value)}
          />
        )}
      </Field>
      <CommentField value={comment} onChange={setComment} />
    </FormDialog>
  )
}

export function AddTableButton({
  address,
  refusal,
}: {
  address: ConnectorKey
  refusal: string | null | undefined
}): ReactNode {
  return (
    <DialogButton
      className="w-full"
      disabledReason={refusal}
      dialog={(close) => <AddTableDialog address={address} onClose={close} />}
    >
      <Table2 aria-hidden />
      Add a table
    </DialogButton>
  )
}
