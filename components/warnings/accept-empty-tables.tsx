'use client'

import { useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { FormDialog } from '@/components/ui/form-dialog'
import { Checkbox } from '@/components/ui/input'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { QuietAllowance } from '@/lib/domain/connector/warning'
import { useSaveQuiet } from './use-save-quiet'

type Props = ConnectorKey & { quiet: QuietAllowance; tables: string[] }

export function AcceptEmptyTables({ quiet, tables, ...connectorKey }: Props): ReactNode {
  const [open, setOpen] = useState(false)
  const { save, saving, failure } = useSaveQuiet(connectorKey)

  function submit(form: HTMLFormElement): void {
    const chosen = new FormData(form).getAll('table').map(String)
    save({ ...quiet, emptyTables: [...quiet.emptyTables, ...chosen] }, () => setOpen(false))
  }

  return (
    <>
      <Button onClick={() => setOpen(true)}>Accept as empty</Button>
      {open && (
        <FormDialog
          title="Accept tables as empty"
          description="Choose those that exist and have no rows yet. Patchbay cannot tell them from a misspelt name."
          verb="Accept"
          busy={saving}
          error={failure}
          onSubmit={submit}
          onClose={() => setOpen(false)}
        >
          {tables.map((table) => (
            <label key={table} className="flex items-center gap-2 wrap-anywhere">
              <Checkbox name="table" value={table} defaultChecked={tables.length === 1} />
              <code>{table}</code>
            </label>
          ))}
        </FormDialog>
      )}
    </>
  )
}
