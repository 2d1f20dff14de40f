import { Lock } from 'lucide-react'
import type { ReactNode } from 'react'
import { CodeBlock } from '@/components/records/code-block'
import { RecordContent } from '@/components/records/record-content'
import { VisibleText } from '@/components/records/visible-text'
import { Disclosure } from '@/components/ui/disclosure'
import { Link } from '@/components/ui/link'
import { figure } from '@/lib/base/text'
import { pathWith, recordsPath } from '@/lib/contract/paths'
import type { DeadLetter } from '@/lib/contract/schemas/dead-letters'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { stageLabel } from './stage-label'

const PROGRESS = {
  skipped: 'The sink went on without it.',
  waiting: 'It is not lost: the sink tries it again when it restarts.',
  passed: 'The sink has since moved past it, so it was delivered unless someone skipped it.',
}

interface DetailProps {
  address: ConnectorKey
  letter: DeadLetter
}

function Origin({ address, letter: { topic, partition, offset, subscribed, withheld } }: DetailProps): ReactNode {
  if (topic === null || partition === null || offset === null) return 'Its place in the original topic is not known.'
  const place = `${topic}, partition ${partition}, offset ${offset}`
  if (!subscribed) return `Its headers name ${place}. The sink does not read that topic.`
  if (withheld) return `From ${place}.`
  return (
    <>
      From{' '}
      <Link
        href={pathWith(recordsPath(address), { topic, partition, offset })}
        className="rounded-sm font-medium underline decoration-line-strong underline-offset-4 hover:decoration-fg"
      >
        {place}
      </Link>
      .
    </>
  )
}

export function DeadLetterDetail({ address, letter }: DetailProps): ReactNode {
  const { message, progress, attempts, withheld, trace } = letter
  return (
    <>
      <div className="space-y-1 text-[13px] wrap-anywhere">
        <p>
          <Origin address={address} letter={letter} /> {progress && PROGRESS[progress]}
          {attempts > 1 && ` It has failed ${figure(attempts)} times.`}
        </p>
        <p>
          <span className="mr-1 font-medium">{stageLabel(letter)}</span>{' '}
          <code className="text-xs text-danger">
            <VisibleText text={message} />
          </code>
        </p>
      </div>
      {withheld ? (
        <p className="flex gap-1.5 text-[13px] wrap-anywhere text-muted">
          <Lock aria-hidden className="mt-0.75 size-3.5 shrink-0" />
          Its content is hidden. {withheld}
        </p>
      ) : (
        <RecordContent record={letter} />
      )}
      {trace && (
        <Disclosure summary="Exception">
          <CodeBlock className="mt-2 whitespace-pre">
            <VisibleText text={trace} />
          </CodeBlock>
        </Disclosure>
      )}
    </>
  )
}
