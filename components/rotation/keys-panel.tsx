import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Badge } from '@/components/ui/badge'
import { Panel } from '@/components/ui/panel'
import type { Tone } from '@/components/ui/tone'
import { counted } from '@/lib/base/text'
import type { KeyUse } from '@/lib/contract/schemas/rotation'
import { ResealButton } from './reseal-button'

const KINDS = { connectors: 'Connectors', deleted: 'Deleted', requests: 'Requests', worker: 'Worker records' } as const

function standing({ role, connectors, deleted, requests, worker }: KeyUse): [string, Tone] {
  if (role === 'current') return ['Current', 'success']
  if (role === 'missing') return ['Not in the settings', 'danger']
  return connectors + deleted + requests + worker > 0 ? ['Still needed', 'warning'] : ['Can be retired', 'neutral']
}

export function KeysPanel({ keys, unsealed }: { keys: KeyUse[]; unsealed: number }): ReactNode {
  const due =
    unsealed > 0 || keys.some((key) => key.role === 'older' && key.connectors + key.deleted + key.requests > 0)
  return (
    <Panel
      flush
      title="Sealing keys"
      description="How many records each key seals or signs. The worker reseals its own."
      actions={<ResealButton refusal={due ? null : 'No older key seals or signs a record.'} />}
    >
      {unsealed > 0 && (
        <Alert tone="warning" title={`Secrets lie in clear in ${counted(unsealed, 'record')}`} className="m-4 sm:mx-5">
          They were stored before they counted as secret, and are hidden now. Note which they are first: the doctor
          names them only until you reseal. Then reseal, and rotate them.
        </Alert>
      )}
      <ul className="divide-y">
        {keys.map((key) => (
          <li key={key.id} className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 px-4 py-3 sm:px-5">
            <p className="flex items-center gap-2">
              <code className="text-[13px]">{key.id}</code>
              <Badge tone={standing(key)[1]}>{standing(key)[0]}</Badge>
            </p>
            <dl className="flex gap-6 tabular-nums">
              {Object.entries(KINDS).map(([kind, label]) => (
                <div key={kind}>
                  <dt className="text-xs text-muted">{label}</dt>
                  <dd>{key[kind as keyof typeof KINDS].toLocaleString('en')}</dd>
                </div>
              ))}
            </dl>
          </li>
        ))}
      </ul>
    </Panel>
  )
}
