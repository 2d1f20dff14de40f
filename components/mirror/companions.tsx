import { useEffect, useState, type ReactNode } from 'react'
import { callApi } from '@/components/ui/call-api'
import { DiffTable } from '@/components/ui/diff-table'
import { Checkbox } from '@/components/ui/input'
import { Card } from '@/components/ui/panel'
import { clusterApiPath } from '@/lib/contract/paths'
import { batchResultSchema } from '@/lib/contract/schemas/batch'
import type { Companion } from '@/lib/domain/catalog/mirror/companions'
import type { Change } from '@/lib/domain/connector/diff'

interface Target {
  cluster: string
  team?: string | null
}

function CompanionDiff({ companion, cluster, team }: Target & { companion: Companion }): ReactNode {
  const [answer, setAnswer] = useState<{ changes: Change[] } | { refusal: string }>()
  useEffect(() => {
    const request = new AbortController()
    const connectors = [{ name: companion.name, config: companion.config, team, revision: null }]
    void callApi(`${clusterApiPath(cluster)}/batch`, {
      method: 'POST',
      body: { connectors, dryRun: true },
      schema: batchResultSchema,
      signal: request.signal,
    }).then((result) => {
      if (request.signal.aborted) return
      if (!result.ok) return setAnswer({ refusal: result.problem.detail })
      const { message, changes } = result.data.items[0]!
      setAnswer(message ? { refusal: message } : { changes })
    })
    return () => request.abort()
  }, [companion, cluster, team])

  if (answer && 'changes' in answer) return <DiffTable changes={answer.changes} afterLabel="Value" />
  return (
    <p role="status" className={`px-4 py-3 text-[13px] sm:px-5 ${answer ? 'text-danger' : 'text-muted'}`}>
      {answer ? `It cannot be created. ${answer.refusal}` : 'Checking…'}
    </p>
  )
}

interface CompanionChoiceProps extends Target {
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
