import type { ReactNode } from 'react'
import { blockedActions } from '@/components/connector/blocked-actions'
import { Alert } from '@/components/ui/alert'
import { RelativeTime } from '@/components/ui/relative-time'
import { figure } from '@/lib/base/text'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { WARNING_LABELS, type WarningKind } from '@/lib/domain/connector/warning'
import { AcceptEmptyTables } from './accept-empty-tables'

interface Props {
  connector: ConnectorDetail
  /** A link or a button for a kind of warning. */
  actions?: Partial<Record<WarningKind, ReactNode>>
}

export function Warnings({ connector, actions }: Props): ReactNode {
  const { cluster, name, quiet, warnings } = connector
  const mayAccept = quiet && !blockedActions(connector).operate
  return warnings.map(({ kind, message, since, count = 0, names }) => (
    <Alert
      key={kind}
      tone="warning"
      title={WARNING_LABELS[kind]}
      action={
        kind === 'missing-tables' && names && mayAccept ? (
          <AcceptEmptyTables {...{ cluster, name, quiet }} tables={names} />
        ) : (
          actions?.[kind]
        )
      }
    >
      <p>{message}</p>
      {names && (
        <p>
          <code>{names.join(', ')}</code>
          {count > names.length && ` and ${figure(count - names.length)} more`}
        </p>
      )}
      <p className="text-[13px]">
        Began <RelativeTime time={since} />.
      </p>
    </Alert>
  ))
}
