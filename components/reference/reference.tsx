import { SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Panel } from '@/components/ui/panel'
import type { ApiDocument } from '@/lib/contract/openapi/api-document'
import { Fold } from './fold'
import { Operation } from './operation'
import { matchingOperations, schemasOf } from './operations'
import { Prose } from './prose'
import { Fields, TypeLabel } from './schema'

export function Reference({ document, q }: { document: ApiDocument; q?: string }): ReactNode {
  const matching = matchingOperations(document, q)
  if (matching.length === 0) {
    const clear = <LinkButton href="/reference">Clear search</LinkButton>
    return <EmptyState icon={SearchX} title="No operation matches" action={clear} />
  }
  const schemas = schemasOf(document, matching)
  const groups = document.tags
    .map((tag) => ({ ...tag, entries: matching.filter(({ tags }) => tags.includes(tag.name)) }))
    .filter(({ entries }) => entries.length > 0)
  const contents = [...groups, { name: 'Schemas', entries: schemas }].filter(({ entries }) => entries.length > 0)

  return (
    <div className="grid items-start gap-x-8 gap-y-4 lg:grid-cols-[11rem_minmax(0,1fr)]">
      <nav aria-label="Contents" className="flex flex-wrap gap-0.5 lg:sticky lg:top-20 lg:flex-col">
        {contents.map(({ name, entries }) => (
          <a
            key={name}
            href={`#${name}`}
            className="flex items-baseline justify-between gap-2 rounded-md px-2.5 py-1.5 hover:bg-subtle"
          >
            {name}
            <span className="text-xs text-muted tabular-nums">{entries.length}</span>
          </a>
        ))}
      </nav>
      <div className="min-w-0 space-y-5 *:scroll-mt-20">
        {groups.map(({ name, description, entries }) => (
          <div key={name} id={name}>
            <Panel flush title={name} description={description}>
              <div className="divide-y">
                {entries.map((entry) => (
                  <Operation key={entry.operationId} entry={entry} url={document.servers[0]!.url} />
                ))}
              </div>
            </Panel>
          </div>
        ))}
        {schemas.length > 0 && (
          <div id="Schemas">
            <Panel flush title="Schemas" description="An answer may gain fields, so ignore those that you do not know.">
              <div className="divide-y">
                {schemas.map(([name, schema]) => (
                  <Fold
                    key={name}
                    id={`schema-${name}`}
                    summary={<code className="text-[13px] font-medium">{name}</code>}
                  >
                    <Prose text={schema.description} className="mb-1.5" />
                    {!schema.properties && <TypeLabel schema={schema} />}
                    <Fields schema={schema} nested={!schema.properties} />
                  </Fold>
                ))}
              </div>
            </Panel>
          </div>
        )}
      </div>
    </div>
  )
}
