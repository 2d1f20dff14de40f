import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { DiffTable } from '@/components/ui/diff-table'
import { Card } from '@/components/ui/panel'
import type { Stale } from './editing'
import { useFormScope } from './form-scope'

export function StaleNotice({ stale }: { stale: Stale }): ReactNode {
  const { by, theirs, overwritten, clashes } = stale
  const sinceRequest = useFormScope().editing.stored?.request?.stale === stale
  return (
    <section data-stale tabIndex={-1} aria-label="The other save" className="space-y-3 outline-none">
      <Alert
        tone="warning"
        title={`${by ?? 'Someone'} saved this connector ${sinceRequest ? 'after you made the request' : 'while you were editing'}`}
      >
        <p>
          {theirs.length > 0
            ? 'The form holds their changes, with yours on top.'
            : 'They changed a secret, the team or the run state. Your edits are still here.'}{' '}
          Review it and save again.
        </p>
        {overwritten.length > 0 && (
          <p>You both changed {overwritten.map(({ key }) => key).join(', ')}. The form holds your value.</p>
        )}
        {clashes.map((clash) => (
          <p key={clash}>{clash}</p>
        ))}
        {clashes.length > 0 && <p>Check the chain under Transforms.</p>}
      </Alert>
      {theirs.length > 0 && (
        <Card className="overflow-hidden">
          <DiffTable
            changes={theirs}
            beforeLabel={sinceRequest ? 'When you asked' : 'When you opened it'}
            afterLabel="Their save"
          />
        </Card>
      )}
    </section>
  )
}

export function BothChanged({ keys }: { keys: string[] }): ReactNode {
  const change = useFormScope().overwritten.find(({ key }) => keys.includes(key))
  if (!change) return null
  return (
    <span className="block text-xs font-medium wrap-anywhere text-warning">
      {change.after === null ? 'The other save removed this.' : `The other save set this to "${change.after}".`}
    </span>
  )
}
