import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { CopyButton } from '@/components/ui/copy-button'
import { Panel } from '@/components/ui/panel'
import type { Finding } from '@/lib/contract/schemas/checkup'

const WORDS = { danger: 'Danger', warning: 'Warning' } as const

export function Faults({ level, findings }: { level: keyof typeof WORDS; findings: Finding[] }): ReactNode {
  if (findings.length === 0) return null
  return (
    <Panel flush title={`${WORDS[level]}s`}>
      <ul className="divide-y">
        {findings.map(({ subject, summary, risk, cure, command }, index) => (
          <li key={index} className="space-y-2 px-4 py-4 wrap-anywhere sm:px-5">
            <div className="flex items-start gap-2">
              <Badge tone={level}>{WORDS[level]}</Badge>
              <h3 className="min-w-0 font-medium">{subject}</h3>
            </div>
            <p>{summary}</p>
            <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-1 text-[13px]">
              <dt className="text-muted">Risk</dt>
              <dd>{risk}</dd>
              <dt className="text-muted">Cure</dt>
              <dd>{cure}</dd>
            </dl>
            {command && (
              <div className="flex items-start justify-between gap-3 rounded-lg border bg-subtle px-3 py-2">
                <code className="min-w-0 text-[13px]">{command}</code>
                <CopyButton label="Copy" text={command} />
              </div>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  )
}

export function Passed({ findings }: { findings: Finding[] }): ReactNode {
  const subjects = [...new Set(findings.map(({ subject }) => subject))]
  return (
    <Panel flush title="Passed">
      <ul className="divide-y">
        {subjects.map((subject) => (
          <li key={subject} className="grid gap-x-6 gap-y-1.5 px-4 py-3 wrap-anywhere sm:px-5 md:grid-cols-3">
            <h3 className="font-medium">{subject}</h3>
            <ul className="space-y-1 text-[13px] md:col-span-2">
              {findings
                .filter((finding) => finding.subject === subject)
                .map(({ check, summary }) => (
                  <li key={check} className="flex gap-2">
                    <Check aria-hidden className="mt-0.5 size-3.5 shrink-0 text-success" />
                    {summary}
                  </li>
                ))}
            </ul>
          </li>
        ))}
      </ul>
    </Panel>
  )
}
