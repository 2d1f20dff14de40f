'use client'

import type { ReactNode } from 'react'
import { DeleteButton } from '@/components/connector/delete-button'
import { ReleaseDialog } from '@/components/registry/ownership'
import { useAdminRefusal } from '@/components/shell/viewer'
import { DialogButton } from '@/components/ui/dialog'
import { DiffTable } from '@/components/ui/diff-table'
import { Link } from '@/components/ui/link'
import { connectorPath } from '@/lib/contract/paths'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { SettleDialog, SETTLEMENTS, type Settling } from './settle-dialog'

type UnsettledProps = Pick<ConnectorDetail, 'cluster' | 'name' | 'revision' | 'team' | 'sync' | 'message' | 'drift'>

/** A conflict or an orphan, with the ways out of it. */
export function Unsettled({ cluster, name, revision, team, sync, message, drift }: UnsettledProps): ReactNode {
  const refusal = useAdminRefusal(cluster)
  const actions: Settling['action'][] = sync === 'conflict' ? ['take', 'overwrite', 'drop'] : ['restore']

  return (
    <li aria-label={name} className="space-y-3 px-4 py-3 sm:px-5">
      <div className="flex flex-wrap items-center gap-2">
        <div className="min-w-0 flex-1 basis-64">
          <Link
            href={connectorPath({ cluster, name })}
            className="rounded-sm font-medium wrap-anywhere hover:underline"
          >
            {name}
          </Link>
          <p className="text-xs text-muted">
            {team ?? 'No team'} · {message}
          </p>
        </div>
        {actions.map((action) => (
          <DialogButton
            key={action}
            disabledReason={refusal}
            dialog={(close) => <SettleDialog {...{ cluster, name, revision, action }} onClose={close} />}
          >
            {SETTLEMENTS[action].verb}
          </DialogButton>
        ))}
        {sync === 'orphaned' && (
          <>
            <DialogButton
              disabledReason={refusal}
              dialog={(close) => <ReleaseDialog connectors={[{ cluster, name }]} count={1} onClose={close} />}
            >
              Release
            </DialogButton>
            <DeleteButton {...{ cluster, name, revision, refusal }} />
          </>
        )}
      </div>
      {drift.length > 0 && <DiffTable framed changes={drift} beforeLabel="In the registry" afterLabel="In Connect" />}
    </li>
  )
}
