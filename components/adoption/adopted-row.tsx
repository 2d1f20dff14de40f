import type { ReactNode } from 'react'
import { ViolationList } from '@/components/connector/violations'
import { Badge } from '@/components/ui/badge'
import type { Tone } from '@/components/ui/tone'
import type { Adopted } from '@/lib/contract/schemas/adoption'
import type { Config } from '@/lib/domain/connector/config'
import { MaskedFields } from './masked-fields'

const OUTCOMES: Record<Adopted['outcome'], [string, Tone]> = {
  ready: ['Ready', 'info'],
  done: ['Adopted', 'success'],
  unchanged: ['Unchanged', 'neutral'],
  refused: ['Refused', 'danger'],
  unknown: ['Outcome unknown', 'warning'],
}

function summary({ team, state, sealedKeys: { length } }: Adopted): string {
  const secrets = length === 0 ? 'no secrets' : `${length} ${length === 1 ? 'secret' : 'secrets'} sealed`
  return `To ${team} · ${state ? `stays ${state}` : 'shows no run state, and is not resumed'} · ${secrets}`
}

interface AdoptedRowProps {
  item: Adopted
  secrets: Config
  onSecrets: (values: Config) => void
}

export function AdoptedRow({ item, secrets, onSecrets }: AdoptedRowProps): ReactNode {
  const { name, outcome, message, maskedKeys, violations } = item
  const [word, tone]: [string, Tone] = maskedKeys.length > 0 ? ['Needs a secret', 'warning'] : OUTCOMES[outcome]
  return (
    <li aria-label={name} className="flex items-start justify-between gap-3 px-4 py-3">
      <div className="min-w-0 flex-1 space-y-0.5 wrap-anywhere">
        <p className="font-medium">{name}</p>
        <p className="text-[13px] text-muted">{message ?? summary(item)}</p>
        {violations.length > 0 && (
          <div className="text-warning">
            <ViolationList violations={violations} />
          </div>
        )}
        <MaskedFields keys={maskedKeys} values={secrets} onChange={onSecrets} />
      </div>
      <Badge tone={tone}>{word}</Badge>
    </li>
  )
}
