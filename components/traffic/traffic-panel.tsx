'use client'

import { Fragment, type ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import { Panel } from '@/components/ui/panel'
import { RelativeTime } from '@/components/ui/relative-time'
import { SampleChart } from '@/components/ui/sample-chart'
import { counted } from '@/lib/base/text'
import { connectorPath } from '@/lib/contract/paths'
import type { TrafficView } from '@/lib/contract/schemas/traffic'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { formatRate } from './format-rate'
import { useTraffic } from './use-traffic'

const SHOWN_TOPICS = 5

const DESCRIPTIONS = {
  source: 'Records a second, by the ends of its topics. Any other producer and transaction markers move those too.',
  sink: 'Records a second, by the offsets that it commits',
}

function Sharers({ sharedWith, sharedWithCount }: TrafficView): ReactNode {
  const more = sharedWithCount - sharedWith.length
  return (
    <p>
      Its topics are shared, so this includes what is written by{' '}
      {sharedWith.map((other, index) => (
        <Fragment key={`${other.cluster}/${other.name}`}>
          {index > 0 && ', '}
          <Link href={connectorPath(other)} title={`Writes ${other.topic}`} className="text-fg underline">
            {other.name}
          </Link>
        </Fragment>
      ))}
      {more > 0 && ` and ${more} more`}.
    </p>
  )
}

function TopicRates({ topics, topicCount }: TrafficView): ReactNode {
  return (
    <ul aria-label="Traffic by topic" className="divide-y border-t *:px-4 *:py-2 sm:*:px-5">
      {topics.slice(0, SHOWN_TOPICS).map(({ topic, perSecond }) => (
        <li key={topic} className="flex items-baseline justify-between gap-4">
          <code className="text-xs wrap-anywhere">{topic}</code>
          <span className="shrink-0 text-[13px] tabular-nums">{formatRate(perSecond)}</span>
        </li>
      ))}
      {topicCount > SHOWN_TOPICS && (
        <li className="text-[13px] text-muted">and {counted(topicCount - SHOWN_TOPICS, 'more topic')}</li>
      )}
    </ul>
  )
}

export function TrafficPanel({ initial, ...connector }: ConnectorKey & { initial: TrafficView }): ReactNode {
  const traffic = useTraffic(connector, initial)
  const { direction, perSecond, lastRecordAt, samples, problem, topics } = traffic
  const shared = traffic.sharedWithCount > 0 && perSecond !== 0
  return (
    <Panel flush title="Traffic" description={DESCRIPTIONS[direction]}>
      <div className="grid items-center gap-x-6 gap-y-3 p-4 sm:grid-cols-[minmax(9rem,auto)_1fr] sm:p-5">
        <dl className="grid grid-cols-2 gap-2 sm:grid-cols-1">
          <div>
            <dt className="text-[13px] text-muted">Rate</dt>
            <dd className="text-2xl font-semibold tracking-tight tabular-nums">{formatRate(perSecond)}</dd>
          </div>
          <div>
            <dt className="text-[13px] text-muted">Last record</dt>
            <dd className="font-medium">{lastRecordAt ? <RelativeTime time={lastRecordAt} /> : 'None seen'}</dd>
          </div>
        </dl>
        <SampleChart
          label="Records a second"
          samples={samples.map(({ at, perSecond: value }) => ({ at, value }))}
          format={formatRate}
        />
        {(problem || shared) && (
          <div className="space-y-1 text-[13px] wrap-anywhere text-muted sm:col-span-2">
            {problem && <p>{problem}</p>}
            {shared && <Sharers {...traffic} />}
          </div>
        )}
      </div>
      {topics.length > 1 && <TopicRates {...traffic} />}
    </Panel>
  )
}
