import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { Restarts } from '@/components/actions/restarts'
import { FullTrace } from '@/components/traces/full-trace'
import { Panel } from '@/components/ui/panel'
import type { Tone } from '@/components/ui/tone'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { WITHHELD } from '@/lib/domain/failures/withhold-records'
import { StatusWord } from './status'

const TONES = new Map<string, Tone>([
  ['RUNNING', 'success'],
  ['FAILED', 'danger'],
  ['RESTARTING', 'info'],
  ['UNASSIGNED', 'info'],
])

interface InstanceProps {
  label: string
  instance: NonNullable<ConnectorDetail['instance']>
  stale: boolean
  action?: ReactNode
  traceRefusal: string | null
  children?: ReactNode
}

function Instance({
  label,
  instance: { state, worker, cause, hint, trace },
  stale,
  traceRefusal,
  action,
  children,
}: InstanceProps): ReactNode {
  return (
    <li className="space-y-2 px-4 py-3 sm:px-5">
      <div className="flex items-center gap-3">
        <span className="w-20 shrink-0 font-medium sm:w-28">{label}</span>
        <StatusWord tone={(!stale && TONES.get(state)) || 'neutral'} word={state} />
        {worker && <code className="ml-auto truncate text-xs text-muted">{worker}</code>}
        {action}
      </div>
      {cause && <p className="font-mono text-xs wrap-anywhere text-danger">{cause}</p>}
      {hint && <p className="text-[13px]">{hint}</p>}
      {cause && !trace && traceRefusal && (
        <p className="text-[13px] text-muted">The stack trace is hidden. {traceRefusal}</p>
      )}
      {trace && (
        <details className="group">
          <summary className="flex w-fit list-none items-center gap-1 rounded-sm text-[13px] text-muted hover:text-fg">
            <ChevronRight aria-hidden className="size-3.5 transition-transform group-open:rotate-90" />
            Stack trace
          </summary>
          <pre tabIndex={0} className="mt-2 max-h-96 overflow-auto rounded-lg border bg-canvas p-3 text-xs leading-5">
            {trace}
          </pre>
        </details>
      )}
      {children}
    </li>
  )
}

interface TasksProps {
  connector: ConnectorDetail
  /** What more there is to say of a failed task. */
  explain?: (task: number) => ReactNode
}

export function Tasks({ connector, explain }: TasksProps): ReactNode {
  const { instance, tasks, health, refusals } = connector
  const shared = { stale: health === 'unknown', traceRefusal: refusals.traces }
  const reported = instance !== null || tasks.length > 0
  return (
    <Panel
      title="Tasks"
      description={shared.stale && reported && 'As last seen. This may be out of date.'}
      flush={reported}
      actions={reported && <Restarts connector={connector} />}
    >
      {reported ? (
        <ul className="divide-y">
          {instance && <Instance label="Connector" instance={instance} {...shared} />}
          {tasks.map((task) => (
            <Instance
              key={task.id}
              label={`Task ${task.id}`}
              instance={task}
              action={<Restarts connector={connector} task={task.id} />}
              {...shared}
            >
              {task.trace?.includes(WITHHELD) && (
                <FullTrace cluster={connector.cluster} name={connector.name} task={task.id} />
              )}
              {task.state === 'FAILED' && explain?.(task.id)}
            </Instance>
          ))}
        </ul>
      ) : (
        <p className="text-muted">Kafka Connect has reported no tasks.</p>
      )}
    </Panel>
  )
}
