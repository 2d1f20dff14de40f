import type { ReactNode } from 'react'
import { connectorClass } from '@/lib/domain/connector/config'
import { simpleName } from '@/lib/domain/plugins/plugin'
import { useFormScope } from './form-scope'

export function FormAside(): ReactNode {
  const { cluster, editing } = useFormScope()
  const { bound, base, fields } = editing
  const notes = [...(bound?.binding.notes ?? [])]
  if (!bound) notes.push('No card matches this config, so it is edited as keys.')
  if (fields.some(({ kind }) => kind === 'secret' || kind === 'key-file')) {
    notes.push(
      'Secrets are sealed when you save, and never shown again. A reference such as ${file:path:key} works too.',
    )
  }
  const facts = [
    ['Cluster', [cluster]],
    ['Plugin', [simpleName(connectorClass(base))]],
    ['Not tested', [bound?.binding.untested ?? '']],
    ['Good to know', notes],
  ] as const
  return (
    <dl className="space-y-4 text-[13px] wrap-anywhere lg:sticky lg:top-20">
      {facts
        .filter(([, lines]) => lines.some(Boolean))
        .map(([term, lines]) => (
          <div key={term}>
            <dt className="font-medium">{term}</dt>
            {lines.map((line) => (
              <dd key={line} className="mt-1 text-muted [dd+&]:mt-2">
                {line}
              </dd>
            ))}
          </div>
        ))}
    </dl>
  )
}
