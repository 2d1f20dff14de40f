'use client'

import { useRef, type ReactNode } from 'react'
import { HealthStatus } from '@/components/connector/status'
import { registryPath } from '@/components/registry/query'
import { useAdminRefusal } from '@/components/shell/viewer'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { Link } from '@/components/ui/link'
import { Panel } from '@/components/ui/panel'
import { connectorPath } from '@/lib/contract/paths'
import { unaddressableName } from '@/lib/domain/connector/names'
import type { Health } from '@/lib/domain/connector/view'
import { AdoptedRow } from './adopted-row'
import { RulesForm } from './rules-form'
import { useAdoption } from './use-adoption'

interface UnmanagedProps {
  cluster: string
  /** The first few of `total`. */
  connectors: { name: string; title: string; health: Health; reportedState: string | null }[]
  total: number
}

const SHOWN_ERRORS = 20

export function Unmanaged({ cluster, connectors, total }: UnmanagedProps): ReactNode {
  const { source, change, secrets, setSecrets, report, problem, busy, ready, preview, adopt } = useAdoption(cluster)
  const refusal = useAdminRefusal(cluster)
  const form = useRef<HTMLFormElement>(null)
  const adopted = report?.items.filter(({ outcome }) => outcome === 'done').length ?? 0

  function pick(name: string): void {
    const rules = source.rules.filter(({ pattern }) => pattern && pattern !== name)
    change({ rules: [{ pattern: name, team: rules[0]?.team ?? '' }, ...rules] })
    form.current?.querySelector('select')?.focus()
  }

  return (
    <>
      <Panel
        title="Adopt"
        description="Secrets are sealed and run states kept. Nothing is written to Kafka Connect, so nothing restarts."
      >
        <form
          ref={form}
          className="space-y-4"
          onSubmit={(event) => {
            event.preventDefault()
            void preview()
          }}
        >
          <RulesForm rules={source.rules} onRules={(rules) => change({ rules })} onFile={(file) => change({ file })} />
          <Button
            type="submit"
            variant={report ? undefined : 'primary'}
            loading={busy === 'preview'}
            disabled={Boolean(busy)}
          >
            Preview
          </Button>
        </form>
        <div className="mt-4 space-y-4 empty:hidden">
          {problem && (
            <Alert tone="danger">
              {problem.errors.length === 0 && problem.detail}
              {problem.errors.slice(0, SHOWN_ERRORS).map(({ key, message }, index) => (
                <p key={index}>{key === 'rules' ? message : `${key}: ${message}`}</p>
              ))}
              {problem.errors.length > SHOWN_ERRORS && <p>And {problem.errors.length - SHOWN_ERRORS} more.</p>}
            </Alert>
          )}
          {report && report.unusedPatterns.length > 0 && (
            <Alert tone="warning" title="No unmanaged connector goes by these">
              <p className="line-clamp-3">{report.unusedPatterns.join(', ')}</p>
            </Alert>
          )}
          {report && report.items.length > 0 && (
            <>
              <ul aria-label="Preview" tabIndex={0} className="max-h-[60vh] divide-y overflow-y-auto rounded-lg border">
                {report.items.map((item) => (
                  <AdoptedRow
                    key={item.name}
                    item={item}
                    secrets={secrets.get(item.name) ?? {}}
                    onSecrets={(values) => setSecrets(item.name, values)}
                  />
                ))}
              </ul>
              <div className="flex flex-wrap items-center justify-between gap-3">
                <p aria-live="polite" className="text-[13px] text-muted tabular-nums">
                  {adopted > 0
                    ? `${adopted} of ${report.items.length} adopted.`
                    : `${ready.length} of ${report.items.length} ready. A policy finding does not stop an adoption.`}
                </p>
                {ready.length > 0 && (
                  <Button
                    variant="primary"
                    loading={busy === 'adopt'}
                    disabled={Boolean(busy)}
                    disabledReason={refusal}
                    onClick={adopt}
                  >
                    Adopt {ready.length} {ready.length === 1 ? 'connector' : 'connectors'}
                  </Button>
                )}
              </div>
            </>
          )}
        </div>
      </Panel>
      <Panel
        title="Unmanaged"
        description={`${total.toLocaleString('en')} in Kafka Connect, and not in the registry.`}
        flush
      >
        <ul className="divide-y">
          {connectors.map(({ name, title, health, reportedState }) => (
            <li key={name} className="flex items-center gap-4 px-4 py-2.5 sm:px-5">
              <div className="min-w-0 flex-1">
                <Link
                  href={connectorPath({ cluster, name })}
                  className="block truncate rounded-sm font-medium hover:underline"
                >
                  {name}
                </Link>
                <p className="truncate text-xs text-muted">{title}</p>
              </div>
              <div className="w-24">
                <HealthStatus health={health} reportedState={reportedState} />
              </div>
              <Button
                size="sm"
                aria-label={`Pick ${name}`}
                disabledReason={unaddressableName(name)}
                onClick={() => pick(name)}
              >
                Pick
              </Button>
            </li>
          ))}
          {total === 0 && <li className="px-5 py-8 text-center text-muted">There is nothing to adopt on {cluster}.</li>}
          {total > connectors.length && (
            <li className="px-4 py-3 sm:px-5">
              <Link href={registryPath({ cluster, sync: 'unmanaged' })} className="underline">
                Search all {total.toLocaleString('en')} in the registry
              </Link>
            </li>
          )}
        </ul>
      </Panel>
    </>
  )
}
