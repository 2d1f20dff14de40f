import { useRouter } from 'next/navigation'
import { useState, type FormEvent, type ReactNode } from 'react'
import { ConnectorIcon } from '@/components/connector/connector-icon'
import { openInForm } from '@/components/form/open-in-form'
import { Badge } from '@/components/ui/badge'
import { Button, RemoveButton } from '@/components/ui/button'
import { DiffTable } from '@/components/ui/diff-table'
import { Input } from '@/components/ui/input'
import { Link } from '@/components/ui/link'
import { counted } from '@/lib/base/text'
import { connectorPath } from '@/lib/contract/paths'
import { requestPath } from '@/lib/contract/schemas/request'
import { describeNote } from '@/lib/domain/formats/notes'
import { Messages } from './messages'
import { outcomeLabel, OUTCOMES } from './outcomes'
import { changesOf, willSave, type JudgedRow } from './rows'
import type { Import, ImportActions } from './use-import'

function refusalsOf({ read, item, nameProblem }: JudgedRow): string[] {
  const faults = [...read.errors, ...read.warnings.filter(({ doubtful }) => doubtful)]
  if (faults.length > 0) return faults.map(describeNote)
  if (item?.errors.length) return item.errors.map(describeNote)
  return [item?.message ?? nameProblem].filter((message) => message !== undefined)
}

function Rename({ row, onName }: { row: JudgedRow; onName: (name: string) => void }): ReactNode {
  const [name, setName] = useState(row.name)
  function submit(event: FormEvent): void {
    event.preventDefault()
    onName(name.trim())
  }
  return (
    <form onSubmit={submit} className="flex max-w-md gap-2">
      <Input aria-label="Name" placeholder="Name" value={name} onChange={({ target }) => setName(target.value)} />
      <Button type="submit">Use this name</Button>
    </form>
  )
}

export function PreviewRow(props: { row: JudgedRow; current: Import; actions: ImportActions }): ReactNode {
  const { row, current, actions } = props
  const { id, name, source, read, item, outcome } = row
  const { cluster } = current.target
  const router = useRouter()
  const saved = current.phase === 'saved'
  const editable = !saved && current.phase !== 'saving'
  const changes = changesOf(row)
  const warnings = [...read.warnings.filter(({ doubtful }) => !doubtful), ...(item?.warnings ?? [])]
  const title = name || 'No name'

  function open(): void {
    const others = current.rows.some((other) => other.id !== id && willSave(other))
    if (others && !confirm('Leave this import? Its other connectors are not saved.')) return
    openInForm(router, { ...current.target, name: name || undefined, config: read.config, state: read.state })
  }

  return (
    <li aria-label={title} className="space-y-2.5 px-4 py-3 sm:px-5">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <ConnectorIcon config={read.config} />
        <div className="min-w-0 flex-1 basis-20 wrap-anywhere max-sm:basis-[calc(100%-4rem)]">
          <p className="font-medium">
            {saved && (item?.request || item?.revision) ? (
              <Link
                href={item.request ? requestPath(item.request) : connectorPath({ cluster, name })}
                className="underline underline-offset-2"
              >
                {name}
              </Link>
            ) : (
              title
            )}
          </p>
          <p className="text-xs text-muted">
            {source}, line {read.line}
            {read.state && ` · asks to be ${read.state}`}
          </p>
        </div>
        {editable && read.errors.length === 0 && (outcome === 'created' || outcome === 'refused') && (
          <Button size="sm" variant="ghost" onClick={open}>
            Open in form
          </Button>
        )}
        <span className="flex max-sm:ml-auto">
          <Badge tone={OUTCOMES[outcome].tone}>{outcomeLabel(outcome, saved)}</Badge>
        </span>
        {editable && current.rows.length > 1 && (
          <RemoveButton label={`Leave out ${title}`} onClick={() => actions.leaveOut(id)} />
        )}
      </div>
      <Messages messages={refusalsOf(row)} className="text-danger" />
      <Messages messages={warnings.map(describeNote)} className="text-warning" />
      {editable && (row.nameProblem || read.name !== name) && (
        <Rename row={row} onName={(next) => actions.rename(id, next)} />
      )}
      {willSave(row) && changes.length > 0 && (
        <details open={!saved && (outcome === 'changed' || current.rows.length === 1)}>
          <summary className="w-fit cursor-pointer text-[13px] text-muted">{counted(changes.length, 'change')}</summary>
          <div className="mt-2 overflow-hidden rounded-lg border">
            <DiffTable changes={changes} afterLabel={outcome === 'created' ? 'Value' : 'After'} />
          </div>
        </details>
      )}
    </li>
  )
}
