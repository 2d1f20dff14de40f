import { useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Field, SelectField } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import type { RecordsPage } from '@/lib/contract/schemas/records'
import type { RecordsSearch } from './query'

interface ControlsProps {
  search: RecordsSearch
  topics: RecordsPage['topics']
  onChange: (search: RecordsSearch) => void
}

const NARROW = 'min-w-32 flex-1 text-[13px] sm:flex-none'

/** The value of a `datetime-local` input that stands for UTC. */
function utcValue(time = ''): string {
  const date = new Date(/^\d+$/.test(time) ? Number(time) : time)
  return Number.isNaN(date.getTime()) ? '' : date.toISOString().slice(0, 19)
}

export function RecordControls({ search, topics, onChange }: ControlsProps): ReactNode {
  const { partition, offset, time, follow } = search
  const asked = offset ? 'offset' : time ? 'time' : 'latest'
  const [[start, startAsked], setStart] = useState<[string, string]>([asked, asked])
  if (startAsked !== asked) setStart([asked, asked])
  const topic = search.topic ?? (topics.length === 1 ? topics[0]!.topic : undefined)
  const names = [...new Set([...topics.map((each) => each.topic), ...(topic ? [topic] : [])])]
  const count = topics.find((each) => each.topic === topic)?.partitions ?? 0
  const partitions = [
    ...new Set([...Array.from({ length: count }, (_, index) => String(index)), ...(partition ? [partition] : [])]),
  ]

  return (
    <form
      aria-label="Which records"
      className="flex min-w-0 flex-1 basis-96 flex-wrap items-end gap-3"
      onSubmit={(event) => {
        event.preventDefault()
        const value = String(new FormData(event.currentTarget).get('at'))
        const at = start === 'offset' ? { offset: value } : { time: new Date(`${value}Z`).toISOString() }
        onChange({ topic: search.topic, partition, ...at })
      }}
    >
      <SelectField
        label="Topic"
        className="w-full text-[13px] sm:w-72"
        value={topic ?? ''}
        onChange={({ target }) => onChange({ topic: target.value || undefined, time, follow })}
      >
        {topics.length !== 1 && <option value="">All topics</option>}
        {names.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </SelectField>
      <SelectField
        label="Partition"
        className={NARROW}
        disabled={partitions.length === 0}
        value={partition ?? ''}
        onChange={({ target }) => onChange({ topic, partition: target.value || undefined, offset, time, follow })}
      >
        <option value="">All</option>
        {partitions.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </SelectField>
      <SelectField
        label="Start"
        className={NARROW}
        value={start}
        onChange={({ target }) => {
          setStart([target.value, asked])
          if (target.value === 'latest') onChange({ topic: search.topic, partition, follow })
        }}
      >
        <option value="latest">Latest</option>
        <option value="offset">At an offset</option>
        <option value="time">At a time</option>
      </SelectField>
      {start !== 'latest' && (
        <div key={`${start} ${offset} ${time}`} className="flex items-end gap-3 max-sm:w-full">
          <Field label={start === 'offset' ? 'Offset' : 'Time (UTC)'} className={NARROW}>
            {(control) =>
              start === 'offset' ? (
                <Input
                  {...control}
                  required
                  name="at"
                  inputMode="numeric"
                  pattern="\d+"
                  title="A whole number, from 0"
                  defaultValue={offset}
                  className="sm:w-36"
                />
              ) : (
                <Input
                  {...control}
                  required
                  name="at"
                  type="datetime-local"
                  step={1}
                  max="9999-12-31T23:59:59"
                  defaultValue={utcValue(time)}
                />
              )
            }
          </Field>
          <Button
            type="submit"
            disabledReason={start === 'offset' && !topic ? 'An offset belongs to one topic. Choose it first.' : null}
          >
            Show
          </Button>
        </div>
      )}
    </form>
  )
}
