import type { ReactNode } from 'react'
import { ConfigPanel } from '@/components/connector/config-panel'
import { StoredTrial } from '@/components/trial/stored-trial'
import { trialOffer } from '@/components/trial/trial-offer'
import { Alert } from '@/components/ui/alert'
import { Badge } from '@/components/ui/badge'
import { DiffTable } from '@/components/ui/diff-table'
import { Link } from '@/components/ui/link'
import { PageHeader } from '@/components/ui/page-header'
import { Panel } from '@/components/ui/panel'
import { RelativeTime } from '@/components/ui/relative-time'
import { connectorPath } from '@/lib/contract/paths'
import type { ChangeRequest } from '@/lib/contract/schemas/request'
import { diffStates } from '@/lib/domain/connector/diff'
import { CheckMessages } from './check-messages'
import { STATUSES, titleOf } from './labels'
import { RequestActions } from './request-actions'

function ReviewDecision({ request: { id, verdict, status } }: { request: ChangeRequest }): ReactNode {
  if (!verdict) return null
  const { approved, by, at, comment } = verdict
  const standing = status === 'rejected'
  return (
    <Alert
      role="status"
      tone={approved ? 'success' : standing ? 'danger' : 'neutral'}
      title={
        <>
          {approved ? 'Approved' : standing ? 'Rejected' : 'An earlier version was rejected'} by {by},{' '}
          <RelativeTime time={at} />
        </>
      }
    >
      {comment && <p className="whitespace-pre-wrap">{comment}</p>}
      {!approved && !standing && (
        <Link href={`/audit?action=reject&q=${id}`} className="underline underline-offset-2">
          See what was rejected
        </Link>
      )}
    </Alert>
  )
}

function Facts({ request, exists }: { request: ChangeRequest; exists: boolean }): ReactNode {
  const { name, cluster, team, author, state, checks, createdAt, updatedAt } = request
  const link = (
    <Link href={connectorPath(request)} className="underline underline-offset-2">
      {name}
    </Link>
  )
  const facts = {
    Connector: exists ? link : name,
    Cluster: cluster,
    Team: team ?? 'None',
    'Run state': state && `Asks to be ${state}`,
    Validation: checks && (checks.checkedByConnect ? 'Passed in Kafka Connect' : 'Left until the approval'),
    Policy: checks && (checks.reasons.length > 0 ? 'Asks for a review' : 'Allows it'),
    Author: author,
    Opened: <RelativeTime time={createdAt} />,
    Updated: updatedAt !== createdAt && <RelativeTime time={updatedAt} />,
  }
  return (
    <Panel title="Details">
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-6 gap-y-2.5">
        {Object.entries(facts).map(
          ([label, value]) =>
            value && (
              <div key={label} className="contents">
                <dt className="text-muted">{label}</dt>
                <dd className="wrap-anywhere">{value}</dd>
              </div>
            ),
        )}
      </dl>
    </Panel>
  )
}

export function RequestView({ request, exists }: { request: ChangeRequest; exists: boolean }): ReactNode {
  const { config, changes, checks, ...rest } = request
  const { id, revision, kind, status, comment, outdated, against, author, cluster } = rest
  const { label, tone } = STATUSES[status]
  return (
    <>
      <PageHeader
        title={titleOf(request)}
        description={
          <span className="flex flex-wrap items-center gap-2">
            <Badge tone={tone}>{label}</Badge> on {cluster}, asked by {author}
          </span>
        }
        breadcrumbs={[{ href: '/requests', label: 'Requests' }]}
        actions={(status === 'open' || status === 'rejected') && <RequestActions {...rest} />}
      />
      <div className="grid items-start gap-5 lg:grid-cols-3">
        <div className="min-w-0 space-y-5 lg:col-span-2">
          {request.closedBecause && (
            <Alert role="status" tone="neutral" title="Closed without a review">
              {request.closedBecause}
            </Alert>
          )}
          <ReviewDecision request={request} />
          {outdated && (
            <Alert tone="warning" title="It cannot be approved as it stands">
              {outdated} Its author can {kind === 'save' ? 'amend it' : 'ask again'} or withdraw it.
            </Alert>
          )}
          {comment && (
            <Panel title="Comment">
              <p className="wrap-anywhere whitespace-pre-wrap">{comment}</p>
            </Panel>
          )}
          <CheckMessages tone="warning" title="Why policy asks for a review" findings={checks?.reasons ?? []} />
          <CheckMessages tone="warning" title="Worth a second look" findings={checks?.warnings ?? []} />
          {request.effect && <Alert title="What an approval does">{request.effect}</Alert>}
          {kind !== 'run' && (
            <Panel flush title={kind === 'delete' ? 'What is deleted' : against ? 'Changes' : 'The new config'}>
              {request.withheld ? (
                <p className="px-5 py-8 text-center text-muted">{request.withheld}</p>
              ) : (
                <DiffTable
                  changes={[...diffStates(request.stateBefore, request.state), ...changes]}
                  keyLabel={kind === 'offsets' ? 'Partition' : 'Key'}
                  afterLabel={against ? 'After' : 'Value'}
                />
              )}
            </Panel>
          )}
          {config && status === 'open' && (
            <StoredTrial
              key={revision}
              of={{ id, revision }}
              {...trialOffer(config)}
              refusal={request.refusals.review ?? outdated}
            />
          )}
          {config && against && <ConfigPanel config={config} />}
        </div>
        <Facts request={request} exists={exists} />
      </div>
    </>
  )
}
