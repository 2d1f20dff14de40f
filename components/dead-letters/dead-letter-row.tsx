import { Check, Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { RecordPreview } from '@/components/records/record-preview'
import { RecordRow } from '@/components/records/record-row'
import { Alert } from '@/components/ui/alert'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import type { DeadLetter } from '@/lib/contract/schemas/dead-letters'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { DeadLetterDetail } from './dead-letter-detail'
import { ResendButton } from './resend-button'
import { stageLabel } from './stage-label'
import { useMark } from './use-mark'

interface RowProps {
  address: ConnectorKey
  letter: DeadLetter
  markRefusal: string | null
  resendRefusal: string | null
  startOpen: boolean
}

export function DeadLetterRow({ address, letter, markRefusal, resendRefusal, startOpen }: RowProps): ReactNode {
  const { id, partition, offset, timestamp, dealtWith, withheld, kind } = letter
  const { mutate, isPending, error } = useMark(address)
  return (
    <RecordRow
      {...{ partition, offset, timestamp, startOpen }}
      preview={withheld ? <span className="text-muted">{kind}</span> : <RecordPreview record={letter} />}
      badge={
        <Badge className="-my-px block max-w-56 truncate leading-5">
          {dealtWith ? 'Dealt with' : stageLabel(letter)}
        </Badge>
      }
    >
      <DeadLetterDetail address={address} letter={letter} />
      <div className="flex flex-wrap gap-2">
        {!dealtWith && (
          <ResendButton size="sm" address={address} selection={{ ids: [id] }} disabledReason={resendRefusal}>
            Resend it
          </ResendButton>
        )}
        <Button
          size="sm"
          loading={isPending}
          disabledReason={markRefusal}
          onClick={() => mutate({ ids: [id], dealtWith: !dealtWith })}
        >
          {dealtWith ? <Undo2 aria-hidden /> : <Check aria-hidden />}
          {dealtWith ? 'Take the mark away' : 'Mark as dealt with'}
        </Button>
      </div>
      {error && <Alert tone="danger">{error.detail}</Alert>}
    </RecordRow>
  )
}
