import { useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/input'
import { Card } from '@/components/ui/panel'
import { outcomeLabel, OUTCOMES } from './outcomes'
import { PreviewRow } from './preview-row'
import { countOf, type ImportOutcome } from './rows'
import type { Import, ImportActions } from './use-import'

const PAGE_SIZE = 50

export function PreviewList({ current, actions }: { current: Import; actions: ImportActions }): ReactNode {
  const [view, setView] = useState<{ only?: ImportOutcome; search: string; page: number }>({ search: '', page: 0 })
  const { rows, phase } = current
  const having = (only?: ImportOutcome): Import['rows'] => rows.filter(({ outcome }) => !only || outcome === only)
  const matching = having(view.only).filter(({ name }) => name.toLowerCase().includes(view.search.toLowerCase()))
  const pages = Math.max(1, Math.ceil(matching.length / PAGE_SIZE))
  const page = Math.min(view.page, pages - 1)
  const filters = (Object.keys(OUTCOMES) as ImportOutcome[]).filter(
    (each) => each === view.only || having(each).length > 0,
  )

  return (
    <>
      {(rows.length > 1 || view.only || view.search) && (
        <div role="group" aria-label="Outcomes" className="flex flex-wrap items-center gap-1.5">
          {[undefined, ...filters].map((only) => (
            <Button
              key={only ?? 'all'}
              size="sm"
              variant={only === view.only ? 'secondary' : 'ghost'}
              aria-pressed={only === view.only}
              onClick={() => setView({ ...view, only, page: 0 })}
            >
              {only ? outcomeLabel(only, phase === 'saved') : 'All'}{' '}
              <span className="font-normal text-muted tabular-nums">{having(only).length.toLocaleString('en')}</span>
            </Button>
          ))}
          <Input
            type="search"
            aria-label="Find by name"
            placeholder="Find by name"
            className="sm:ml-auto sm:w-56"
            value={view.search}
            onChange={({ target }) => setView({ ...view, search: target.value, page: 0 })}
          />
        </div>
      )}
      <Card>
        <ul aria-label="Connectors" className="divide-y">
          {matching.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map((row) => (
            <PreviewRow key={row.id} row={row} current={current} actions={actions} />
          ))}
        </ul>
        {matching.length === 0 && <p className="p-8 text-center text-muted">None matches. Try another filter.</p>}
      </Card>
      {pages > 1 && (
        <nav aria-label="Pages" className="flex items-center gap-2">
          <p className="mr-auto text-[13px] text-muted tabular-nums">
            Page {page + 1} of {pages}, {countOf(matching.length)}
          </p>
          <Button size="sm" disabled={page === 0} onClick={() => setView({ ...view, page: page - 1 })}>
            Previous page
          </Button>
          <Button size="sm" disabled={page === pages - 1} onClick={() => setView({ ...view, page: page + 1 })}>
            Next page
          </Button>
        </nav>
      )}
    </>
  )
}
