'use client'

import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { serviceRoutes } from '@/lib/contract/routes/service'
import type { Finding } from '@/lib/contract/schemas/checkup'
import { useLiveAnswer } from './use-live-answer'
import { useViewer } from './viewer'

export function IncidentBanners({ initial }: { initial: Finding[] }): ReactNode {
  const { admin } = useViewer()
  const incidents = useLiveAnswer(serviceRoutes.listIncidents, {})?.items ?? initial
  return incidents.map(({ level, check, subject, summary, risk, cure, command }) => (
    <Alert
      key={`${check} ${subject}`}
      role="status"
      aria-label={`Incident: ${subject}`}
      tone={level === 'danger' ? 'danger' : 'warning'}
      title={`${subject}: ${summary}`}
    >
      <p>{risk}</p>
      <details className="mt-1">
        <summary className="w-fit cursor-pointer rounded-sm py-0.5 font-medium text-fg">
          {admin ? 'How to mend it' : 'How an admin can mend it'}
        </summary>
        <p>{cure}</p>
        {command && <code className="mt-1 block text-[13px]">{command}</code>}
      </details>
    </Alert>
  ))
}
