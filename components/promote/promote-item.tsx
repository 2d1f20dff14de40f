import { ArrowUpRight } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Dialog } from '@/components/ui/dialog'
import { SelectField } from '@/components/ui/field'
import { MoreItem } from '@/components/ui/more-menu'
import { Skeleton } from '@/components/ui/skeleton'
import { useApi } from '@/components/ui/use-api'
import { clusterRoutes } from '@/lib/contract/routes/clusters'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { PromoteForm } from './promote-form'

function PromoteDialog({ source, onClose }: { source: ConnectorKey; onClose: () => void }): ReactNode {
  const { data: clusters, error } = useApi(clusterRoutes.listClusters, {})
  const [chosen, setChosen] = useState('')
  const others = clusters?.items.filter(({ name }) => name !== source.cluster) ?? []
  // A preview sends the config to the target's Connect, so only a sole target is taken unasked.
  const to = others.length === 1 ? others[0]!.name : chosen

  return (
    <Dialog
      wide
      onClose={onClose}
      title={`Promote ${source.name}`}
      description={`Copies its config from ${source.cluster} to another cluster, through that cluster’s policy and review.`}
    >
      {!clusters && !error ? (
        <Skeleton className="h-16" />
      ) : others.length === 0 ? (
        <Alert tone="warning">
          {error?.detail ?? 'There is no other cluster. An admin can add one in the settings.'}
        </Alert>
      ) : (
        <div className="space-y-4">
          <SelectField
            label="To cluster"
            className="max-w-xs"
            value={to}
            onChange={({ target }) => setChosen(target.value)}
          >
            {!to && <option value="">Choose…</option>}
            {others.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </SelectField>
          {to && <PromoteForm key={to} source={source} to={to} onClose={onClose} />}
        </div>
      )}
    </Dialog>
  )
}

export function PromoteItem({ revision, ...source }: ConnectorKey & { revision: string | null }): ReactNode {
  return (
    <MoreItem
      icon={ArrowUpRight}
      label="Promote"
      disabledReason={revision ? null : 'It has no registry record to copy.'}
      dialog={(close) => <PromoteDialog source={source} onClose={close} />}
    />
  )
}
