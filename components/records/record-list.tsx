import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import type { RecordView } from '@/lib/contract/schemas/records'
import { RecordContent } from './record-content'
import { RecordPreview } from './record-preview'
import { RecordRow } from './record-row'

interface RecordListProps {
  records: RecordView[]
  /** Whether each row names its topic. */
  mixed: boolean
  openFirst: boolean
}

export function RecordList({ records, mixed, openFirst }: RecordListProps): ReactNode {
  return (
    <ol aria-label="Records" className="divide-y">
      {records.map((record, index) => {
        const { topic, partition, offset, timestamp } = record
        return (
          <RecordRow
            key={`${topic} ${partition} ${offset}`}
            {...{ partition, offset, timestamp }}
            startOpen={openFirst && index === 0}
            preview={<RecordPreview record={record} />}
            badge={mixed && <Badge className="-my-px block max-w-64 truncate leading-5">{topic}</Badge>}
          >
            <RecordContent record={record} />
          </RecordRow>
        )
      })}
    </ol>
  )
}
