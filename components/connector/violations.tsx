import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import type { Violation } from '@/lib/domain/connector/violation'

export function ViolationList({ violations }: { violations: Violation[] }): ReactNode {
  return (
    <ul className="space-y-1 text-[13px] wrap-anywhere">
      {violations.map(({ key, rule, message }, index) => (
        <li key={index}>
          <code className="text-xs font-medium">{key}</code> {message} <span className="text-xs">(rule {rule})</span>
        </li>
      ))}
    </ul>
  )
}

export function PolicyNotice({ violations }: { violations: Violation[] }): ReactNode {
  if (violations.length === 0) return null
  return (
    <Alert tone="warning" title="This connector breaks policy">
      <p className="mb-1.5">It is left as it is. An edit is refused only for what that edit introduces.</p>
      <ViolationList violations={violations} />
    </Alert>
  )
}
