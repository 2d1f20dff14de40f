import { FileText, Upload } from 'lucide-react'
import { useRef, useState, type DragEvent, type FormEvent, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { Alert } from '@/components/ui/alert'
import { Button, RemoveButton } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Field, SelectField } from '@/components/ui/field'
import { Textarea } from '@/components/ui/input'
import { Card } from '@/components/ui/panel'
import { ValidationWait } from '@/components/ui/validation-wait'
import { Messages } from './messages'
import { readSources, type Sources } from './read-sources'
import type { ImportTarget } from './send'

export interface Choices {
  clusters: string[]
  teams: string[]
  admin: boolean
}

const EXAMPLE = `{
  "name": "orders-to-storage",
  "config": {
    "connector.class": "…",
    "topics": "…"
  }
}`

export function SourceForm(props: Choices & { onRead: (sources: Sources, target: ImportTarget) => void }): ReactNode {
  const { clusters, teams, admin, onRead } = props
  const [files, setFiles] = useState<File[]>([])
  const [failures, setFailures] = useState<string[]>([])
  const [dragging, setDragging] = useState(false)
  const [reading, setReading] = useState(false)
  const textarea = useRef<HTMLTextAreaElement>(null)
  const refusal = useRef<HTMLDivElement>(null)
  const picker = useRef<HTMLInputElement>(null)

  const add = (more: FileList | null): void => setFiles([...files, ...(more ?? [])])

  function drag(event: DragEvent, over: boolean): void {
    if (!event.dataTransfer.types.includes('Files')) return
    event.preventDefault()
    setDragging(over)
    if (event.type === 'drop') add(event.dataTransfer.files)
  }

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault()
    const form = new FormData(event.currentTarget)
    setReading(true)
    const sources = await readSources(textarea.current?.value ?? '', files).finally(() => setReading(false))
    if (sources.rows.length === 0) {
      flushSync(() =>
        setFailures(sources.failures.length > 0 ? sources.failures : ['Paste a config, or choose a file.']),
      )
      textarea.current?.focus({ preventScroll: true })
      return refusal.current?.scrollIntoView({ block: 'nearest' })
    }
    setFailures([])
    onRead(sources, { cluster: String(form.get('cluster')), team: String(form.get('team') ?? '') || null })
  }

  return (
    <form
      onSubmit={submit}
      onDragOver={(event) => drag(event, true)}
      onDragLeave={(event) => drag(event, false)}
      onDrop={(event) => drag(event, false)}
      className="grid items-start gap-4 lg:grid-cols-[1fr_20rem]"
    >
      <Card className={cn('space-y-4 p-4 sm:p-5', dragging && 'outline-2 outline-accent outline-dashed')}>
        <Field
          label="Paste a config"
          help="Connect's JSON, a curl command, .properties, or Strimzi, Jikkou or Confluent YAML. The content decides."
        >
          {(control) => <Textarea {...control} ref={textarea} rows={14} placeholder={EXAMPLE} className="font-mono" />}
        </Field>
        <div className="flex flex-wrap items-center gap-3">
          <Button onClick={() => picker.current?.click()}>
            <Upload aria-hidden />
            Choose files
          </Button>
          <p className="text-[13px] text-muted">or drop them here, up to 16 MiB each</p>
          <input
            ref={picker}
            type="file"
            multiple
            hidden
            onChange={({ target }) => {
              add(target.files)
              target.value = ''
            }}
          />
        </div>
        {files.length > 0 && (
          <ul aria-label="Files" className="max-h-56 divide-y overflow-y-auto rounded-lg border">
            {files.map((file, index) => (
              <li key={index} className="flex items-center gap-2 py-0.5 pr-1 pl-3">
                <FileText aria-hidden className="size-4 shrink-0 text-muted" />
                <span className="flex-1 truncate">{file.name}</span>
                <RemoveButton label={`Remove ${file.name}`} onClick={() => setFiles(files.toSpliced(index, 1))} />
              </li>
            ))}
          </ul>
        )}
        {failures.length > 0 && (
          <Alert ref={refusal} tone="danger" title="No connector could be read">
            <Messages messages={failures} />
          </Alert>
        )}
      </Card>
      <Card className="space-y-4 p-4 sm:p-5">
        <SelectField label="Cluster" name="cluster">
          {clusters.map((cluster) => (
            <option key={cluster}>{cluster}</option>
          ))}
        </SelectField>
        <SelectField label="Team" help="It owns the new connectors. Those that exist keep their team." name="team">
          {(admin || teams.length === 0) && <option value="">No team</option>}
          {teams.map((team) => (
            <option key={team}>{team}</option>
          ))}
        </SelectField>
        <Button
          type="submit"
          variant="primary"
          className="w-full"
          loading={reading}
          disabledReason={admin || teams.length > 0 ? null : "This needs a team. Ask to join your team's SSO group."}
        >
          Preview
        </Button>
        {reading && <ValidationWait />}
        <p className="text-[13px] text-muted">Nothing is saved until you have seen what would change.</p>
      </Card>
    </form>
  )
}
