import type { ReactNode } from 'react'
import { HealthStatus } from '@/components/connector/status'
import { Link } from '@/components/ui/link'
import { connectorPath } from '@/lib/contract/paths'
import type { SecretReference } from '@/lib/contract/schemas/rotation'
import { RestartUsersButton } from './restart-users-button'

const SHOWN = 50

export function ReferenceRow({ reference, connectors }: SecretReference): ReactNode {
  const count = connectors.filter(({ refusal }) => !refusal).length
  return (
    <li className="px-4 py-3 sm:px-5">
      <div className="flex items-center justify-between gap-4">
        <code className="min-w-0 text-[13px] font-medium wrap-anywhere">{`\${${reference}}`}</code>
        <RestartUsersButton reference={reference} count={count} refusal={count > 0 ? null : connectors[0]!.refusal} />
      </div>
      <ul className="mt-2 space-y-1.5 border-l-2 pl-3">
        {connectors.slice(0, SHOWN).map((user) => (
          <li key={`${user.cluster}/${user.name}`} className="flex items-baseline justify-between gap-4">
            <p className="min-w-0 wrap-anywhere">
              <Link href={connectorPath(user)} className="mr-2 rounded-sm font-medium hover:underline">
                {user.name}
              </Link>{' '}
              <span className="text-[13px] text-muted">
                {user.cluster} · {user.team ?? 'no team'} · {user.keys.join(', ')}
              </span>
            </p>
            <HealthStatus {...user} />
          </li>
        ))}
        {connectors.length > SHOWN && (
          <li>
            <Link href={`/registry?${new URLSearchParams({ q: reference })}`} className="text-[13px] underline">
              See all {connectors.length.toLocaleString('en')} in the registry
            </Link>
          </li>
        )}
      </ul>
    </li>
  )
}
