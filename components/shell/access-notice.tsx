import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import type { Caller } from '@/lib/domain/access/caller'
import { CLAIM_ADVICE } from '@/lib/domain/access/claim-problems'
import { AccessHelp } from './access-help'

/** Tells a person who lacks rights why, and what to ask for. */
export function AccessNotice({ caller: { teams, roles, claimProblems = [] } }: { caller: Caller }): ReactNode {
  // Many providers leave the claim out for a person who is in no group, and the usual help fits that person.
  const problems = claimProblems.filter((problem) => problem !== 'no-groups-claim')
  if (problems.length > 0) {
    return (
      <Alert tone="warning" title="You may lack rights that are meant for you" className="mb-6">
        <div className="space-y-2">
          {problems.map((problem) => (
            <p key={problem}>
              {CLAIM_ADVICE[problem].reason} Pass this on to your platform team: “{CLAIM_ADVICE[problem].cure}”
            </p>
          ))}
        </div>
      </Alert>
    )
  }
  if (teams.length > 0 || roles.length > 0) return null
  return (
    <Alert title="You are in no team yet" className="mb-6">
      You can look around. {claimProblems.includes('no-groups-claim') && `${CLAIM_ADVICE['no-groups-claim'].reason} `}
      <AccessHelp />
    </Alert>
  )
}
