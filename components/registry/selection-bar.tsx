'use client'

import type { ReactNode } from 'react'
import { ActionsMenu } from '@/components/actions/bulk-actions'
import { ExportMenu } from '@/components/export/export-menu'
import { useAdminRefusal } from '@/components/shell/viewer'
import { Button } from '@/components/ui/button'
import { DialogButton } from '@/components/ui/dialog'
import { ReassignDialog, ReleaseDialog } from './ownership'
import { useSelection } from './selection'

export function SelectionBar(): ReactNode {
  const { selection, count, total, selectMatching, clear } = useSelection()
  const refusal = useAdminRefusal()
  const bulk = { connectors: selection, count, onDone: clear }
  if (count === 0) return null
  return (
    <section
      aria-label="Selection"
      className="sticky bottom-4 z-20 mx-auto mt-3 flex w-fit flex-wrap items-center gap-2 rounded-xl border bg-surface p-2 pl-4 shadow-lg"
    >
      <p aria-live="polite" className="font-medium tabular-nums">
        {count.toLocaleString('en')} selected
      </p>
      {count < total && (
        <Button size="sm" variant="ghost" onClick={selectMatching}>
          Select all {total.toLocaleString('en')} that match
        </Button>
      )}
      <Button size="sm" variant="ghost" onClick={clear}>
        Deselect
      </Button>
      <ActionsMenu connectors={selection} />
      <ExportMenu connectors={selection} size="sm" />
      <DialogButton
        live
        size="sm"
        disabledReason={refusal}
        dialog={(close) => <ReassignDialog {...bulk} onClose={close} />}
      >
        Reassign
      </DialogButton>
      <DialogButton
        live
        size="sm"
        disabledReason={refusal}
        dialog={(close) => <ReleaseDialog {...bulk} onClose={close} />}
      >
        Release
      </DialogButton>
    </section>
  )
}
