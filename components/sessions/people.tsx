import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Badge } from '@/components/ui/badge'
import { Panel } from '@/components/ui/panel'
import { RelativeTime } from '@/components/ui/relative-time'
import { RECHECKS, type Recheck, type SignedIn } from '@/lib/contract/schemas/signed-in'
import { EndSessionsButton } from './end-sessions-button'

const WARNINGS: Record<Recheck, { label: string; text: string } | undefined> = {
  ok: undefined,
  overdue: {
    label: 'Re-check overdue',
    text: 'The identity provider or Kafka does not answer, or the provider refuses the client secret. People keep the groups that they had. The log has the reason.',
  },
  'no-id-token': {
    label: 'Groups not re-checked',
    text: 'The identity provider gives some groups only at a sign-in, so such a session ends early, after auth.session.uncheckedMinutes. Have the provider put the groups in userinfo.',
  },
  'no-refresh-token': {
    label: 'No refresh token',
    text: 'The identity provider gave none, so a change there does not reach such a session. It ends early, after auth.session.uncheckedMinutes. Allow refresh tokens at the provider, or set auth.oidc.offlineAccess.',
  },
}

function Person({ person, self }: { person: SignedIn; self: boolean }): ReactNode {
  const { name, roles, teams, recheck } = person
  const facts: [string, ReactNode][] = [
    ['Sessions', person.sessions],
    ['Tokens', person.tokens],
    ['Signed in', <RelativeTime key="time" time={person.signedInAt} />],
    ['Confirmed', <RelativeTime key="time" time={person.checkedAt} />],
  ]
  const rights = [`Teams: ${teams.join(', ') || 'none'}`, ...(roles.length > 0 ? [`Roles: ${roles.join(', ')}`] : [])]
  return (
    <li className="flex flex-wrap items-center gap-x-6 gap-y-3 px-4 py-3 sm:px-5">
      <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1 font-medium">
          {name}
          {self && <Badge>You</Badge>}
          {WARNINGS[recheck] && <Badge tone="warning">{WARNINGS[recheck].label}</Badge>}
        </p>
        <p className="text-[13px] text-muted">{rights.join(' · ')}</p>
      </div>
      <dl className="grid w-full grid-cols-[2fr_2fr_3fr_3fr] gap-2 tabular-nums sm:w-96">
        {facts.map(([label, value]) => (
          <div key={label}>
            <dt className="text-xs text-muted">{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <EndSessionsButton id={person.id} name={name} self={self} />
    </li>
  )
}

export function People({ people, self }: { people: SignedIn[]; self: string }): ReactNode {
  const warnings = RECHECKS.flatMap((kind) => (people.some(({ recheck }) => recheck === kind) && WARNINGS[kind]) || [])
  return (
    <div className="space-y-5">
      {warnings.map(({ label, text }) => (
        <Alert key={label} tone="warning" title={label}>
          {text}
        </Alert>
      ))}
      <Panel
        flush
        title={people.length === 1 ? '1 person' : `${people.length.toLocaleString('en')} people`}
        description="Service tokens are not listed: they are in the settings."
      >
        <ul className="divide-y">
          {people.map((person) => (
            <Person key={person.id} person={person} self={person.id === self} />
          ))}
        </ul>
      </Panel>
    </div>
  )
}
