import { keepPreviousData } from '@tanstack/react-query'
import { ArrowRight } from 'lucide-react'
import { useMemo, useState, type ReactNode } from 'react'
import { useFormContext, useWatch } from 'react-hook-form'
import { configOf, type FormValues } from '@/components/form/editing'
import { useFormScope } from '@/components/form/form-scope'
import { Checkbox, Input } from '@/components/ui/input'
import { useApi } from '@/components/ui/use-api'
import { clusterRoutes } from '@/lib/contract/routes/clusters'
import { mirrorRoute } from '@/lib/domain/catalog/mirror/route'
import { splitList, type Config } from '@/lib/domain/connector/config'

function Note({ children }: { children: ReactNode }): ReactNode {
  return <p className="px-3 py-2 text-[13px] wrap-anywhere text-muted">{children}</p>
}

interface TopicListProps {
  alias: string
  config: Config
  onChange: (topics: string[]) => void
}

function TopicList({ alias, config, onChange }: TopicListProps): ReactNode {
  const { cluster } = useFormScope()
  const [q, setQ] = useState('')
  const input = { params: { cluster }, query: { q, kafka: alias } }
  const { data, error } = useApi(clusterRoutes.listTopics, input, { delayMs: 200, placeholderData: keepPreviousData })
  const route = useMemo(() => mirrorRoute({ topics: '', ...config }), [config])
  const named = splitList(config.topics)

  return (
    <div role="group" aria-label={`Topics of ${alias}`} className="divide-y rounded-lg border">
      <div className="p-2">
        <Input
          type="search"
          aria-label={`Find topics of ${alias}`}
          placeholder={`Find topics of ${alias}`}
          value={q}
          onChange={({ target }) => setQ(target.value)}
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
      </div>
      <ul className="max-h-56 overflow-y-auto py-1 empty:hidden">
        {data?.items.map((topic) => {
          const copy = route?.copyOf(topic)
          const byName = named.includes(topic)
          const byPattern = Boolean(copy) && !byName
          return (
            <li key={topic}>
              <label className="flex flex-wrap items-center gap-x-2 px-3 py-1 font-mono text-xs hover:bg-subtle">
                <Checkbox
                  checked={byName || byPattern}
                  aria-disabled={byPattern}
                  className="aria-disabled:opacity-50"
                  onChange={() => {
                    if (!byPattern) onChange(byName ? named.filter((each) => each !== topic) : [...named, topic])
                  }}
                />
                <span className="wrap-anywhere">{topic}</span>
                {copy && (
                  <>
                    <ArrowRight aria-label="becomes" className="size-3 shrink-0 text-muted" />
                    <span className="font-medium wrap-anywhere">{copy}</span>
                  </>
                )}
                {byPattern && <span className="shrink-0 font-sans text-muted">by pattern</span>}
                {route && byName && !copy && <span className="font-sans text-warning">MirrorMaker skips it</span>}
              </label>
            </li>
          )
        })}
      </ul>
      {!data && <Note>{error ? `${error.detail} You can still type names.` : 'Loading topics…'}</Note>}
      {data?.total === 0 && <Note>No topic matches.</Note>}
      {data && data.total > data.items.length && (
        <Note>
          The first {data.items.length} of {data.total.toLocaleString('en')}. Search for the others.
        </Note>
      )}
      {!route && <Note>The copies&apos; names cannot be previewed with these patterns or this policy.</Note>}
    </div>
  )
}

/** The source cluster's topics, each with the name that its copy gets. */
export default function TopicPicker(): ReactNode {
  const { editing, options } = useFormScope()
  const form = useFormContext<FormValues>()
  const config = useWatch({ control: form.control, compute: (values: FormValues) => configOf(editing, values) })
  const alias = config['source.cluster.alias']
  if (!alias) return null

  const known = options.kafkaClusters.find((each) => each.alias === alias)?.brokers.join(',')
  if (!known || known !== (config['source.cluster.bootstrap.servers'] ?? known))
    return <p className="text-[13px] text-muted">Topics are listed only for the clusters in the settings.</p>
  const index = editing.fields.findIndex(({ id }) => id === 'topics')
  const change = (topics: string[]): void =>
    form.setValue(`fields.${index}`, topics.join(','), { shouldDirty: true, shouldValidate: true })
  return <TopicList key={alias} alias={alias} config={config} onChange={change} />
}
