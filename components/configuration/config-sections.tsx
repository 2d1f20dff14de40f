import { useId, type ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { Dotted } from '@/components/ui/dotted'
import { Card } from '@/components/ui/panel'
import { ConfigValue } from './config-value'
import type { ConfigEntry, ConfigSection } from './sections'

function Entries({ entries }: { entries: ConfigEntry[] }): ReactNode {
  return (
    <dl className="space-y-3.5 wrap-anywhere">
      {entries.map(({ label, key, value, worded }, index) => (
        <div key={index} className="grid items-baseline gap-x-6 gap-y-1 sm:grid-cols-[2fr_3fr]">
          <dt className="min-w-0">
            {label && <span className="block font-medium">{label}</span>}
            {key && (
              <code className={cn('block', label ? 'text-[11px] text-muted' : 'text-xs')}>
                <Dotted text={key} />
              </code>
            )}
          </dt>
          <dd className={cn('min-w-0 whitespace-pre-wrap', !worded && 'font-mono text-[13px]')}>
            <ConfigValue value={value} />
          </dd>
        </div>
      ))}
    </dl>
  )
}

function Steps({ steps }: { steps: ConfigEntry[] }): ReactNode {
  return (
    <ol className="space-y-3">
      {steps.map(({ label, value: alias, entries = [] }, index) => (
        <li key={alias} className="divide-y rounded-lg border">
          <p className="flex flex-wrap items-baseline gap-x-2 px-3 py-2 wrap-anywhere">
            <span className="text-xs text-muted tabular-nums">{index + 1}</span>
            <span className="font-medium">{label}</span>
            <code className="text-xs text-muted">{alias}</code>
          </p>
          {entries.length > 0 && (
            <div className="p-3">
              <Entries entries={entries} />
            </div>
          )}
        </li>
      ))}
    </ol>
  )
}

function Section({ title, entries }: ConfigSection): ReactNode {
  const id = useId()
  return (
    <section aria-labelledby={id} className="grid gap-x-6 gap-y-3 p-4 sm:p-5 md:grid-cols-[11rem_minmax(0,1fr)]">
      <h2 id={id} className="font-semibold wrap-anywhere">
        {title}
      </h2>
      {entries[0]?.entries ? <Steps steps={entries} /> : <Entries entries={entries} />}
    </section>
  )
}

export function ConfigSections({ sections }: { sections: ConfigSection[] }): ReactNode {
  return (
    <Card className="divide-y">
      {sections.map((section, index) => (
        <Section key={index} {...section} />
      ))}
      {sections.length === 0 && <p className="p-4 text-muted sm:p-5">It has only the keys that its card sets.</p>}
    </Card>
  )
}
