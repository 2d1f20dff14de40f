import type { ReactNode } from 'react'
import { DiffTable } from '@/components/ui/diff-table'
import { Checkbox } from '@/components/ui/input'
import { Card } from '@/components/ui/panel'
import { useApi } from '@/components/ui/use-api'
import { connectorRoutes } from '@/lib/contract/routes/connectors'
import type { Companion } from '@/lib/domain/catalog/mirror/companions'

interface CompanionOwner {
  cluster: string
  team?: string | null
}

function CompanionDiff({ companion, cluster, team }: CompanionOwner & { companion: Companion }): ReactNode {
  const connectors = [{ name: companion.name, config: companion.config, team, revision: null }]
  const { data, error } = useApi(connectorRoutes.saveConnectors, {
    params: { cluster },
    body: { connectors, dryRun: true },
  })
  const item = data?.items[0]
  const refusal = error?.detail ?? item?.message
  if (item && !refusal) return <DiffTable changes={item.changes} afterLabel="Value" />
  return (
    <p role="status" className={`px-4 py-3 text-[13px] sm:px-5 ${refusal ? 'text-danger' : 'text-muted'}`}>
      {refusal ? `It cannot be created. ${refusal}` : 'Checking…'}
    </p>
  )
}

interface CompanionChoiceProps extends CompanionOwner {
  companion: Companion
  chosen: boolean
  disabled: boolean
  onChange: (chosen: boolean) => void
}

export function CompanionChoice({ chosen, disabled, onChange, ...diff }: CompanionChoiceProps): ReactNode {
  const { name, label, help } = diff.companion
  return (
    <Card role="group" aria-label={label} className="divide-y overflow-hidden">
      <label className="flex cursor-pointer items-start gap-3 px-4 py-3 sm:px-5">
        <Checkbox
          className="mt-0.5"
          checked={chosen}
          disabled={disabled}
          onChange={({ target }) => onChange(target.checked)}
        />
        <span className="min-w-0">
          <span className="font-semibold wrap-anywhere">Also create {name}</span>
          <span className="block text-[13px] text-muted">{help}</span>
        </span>
      </label>
      {chosen && <CompanionDiff {...diff} />}
    </Card>
  )
}
