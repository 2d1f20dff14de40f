import type { ReactNode } from 'react'
import { ConfigValue } from '@/components/configuration/config-value'
import { CopyButton } from '@/components/ui/copy-button'
import { Dotted } from '@/components/ui/dotted'
import { Panel } from '@/components/ui/panel'
import type { Config } from '@/lib/domain/connector/config'

export function ConfigPanel({ config }: { config: Config }): ReactNode {
  const entries = Object.entries(config).sort(([a], [b]) => (a < b ? -1 : 1))
  if (entries.length === 0) return null
  return (
    <Panel
      title="Configuration"
      flush
      actions={<CopyButton label="Copy JSON" text={JSON.stringify(Object.fromEntries(entries), null, 2)} />}
    >
      <dl className="divide-y font-mono text-xs leading-5 wrap-anywhere">
        {entries.map(([key, value]) => (
          <div key={key} className="grid gap-x-6 px-4 py-2.5 sm:grid-cols-[2fr_3fr] sm:px-5">
            <dt className="text-muted">
              <Dotted text={key} />
            </dt>
            <dd className="whitespace-pre-wrap">
              <ConfigValue value={value} />
            </dd>
          </div>
        ))}
      </dl>
    </Panel>
  )
}
