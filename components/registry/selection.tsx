'use client'

import { createContext, use, useState, type ReactNode } from 'react'
import { Checkbox } from '@/components/ui/input'
import type { Selection } from '@/lib/contract/schemas/selection'
import type { ConnectorKey } from '@/lib/domain/connector/key'

const idOf = ({ cluster, name }: ConnectorKey): string => `${cluster}/${name}`

interface Selecting {
  /** What a bulk action sends. */
  selection: Selection
  count: number
  /** How many connectors match the filters, and how many of them are on this page. */
  total: number
  shown: ConnectorKey[]
  has: (connector: ConnectorKey) => boolean
  set: (connectors: ConnectorKey[], selected: boolean) => void
  selectMatching: () => void
  clear: () => void
}

const Context = createContext<Selecting | null>(null)

export const useSelection = (): Selecting => use(Context)!

/** The `listed` connectors or, with `matching`, all that match except those. */
const NONE: { matching: boolean; listed: ReadonlyMap<string, ConnectorKey> } = {
  matching: false,
  listed: new Map(),
}

interface ProviderProps extends Pick<Selecting, 'total' | 'shown'> {
  filters: Exclude<Selection, unknown[]>
  children: ReactNode
}

/** A selection outlives paging and live refreshes. Key this by the filters, so that it does not outlive those. */
export function SelectionProvider({ filters, total, shown, children }: ProviderProps): ReactNode {
  const [{ matching, listed }, setPicked] = useState(NONE)

  function set(connectors: ConnectorKey[], selected: boolean): void {
    const next = new Map(listed)
    for (const connector of connectors) {
      if (selected === matching) next.delete(idOf(connector))
      else next.set(idOf(connector), connector)
    }
    setPicked(matching && next.size >= total ? NONE : { matching, listed: next })
  }

  const value: Selecting = {
    selection: matching ? { ...filters, except: [...listed.values()] } : [...listed.values()],
    count: matching ? Math.max(total - listed.size, 0) : listed.size,
    total,
    shown,
    has: (connector) => matching !== listed.has(idOf(connector)),
    set,
    selectMatching: () => setPicked({ ...NONE, matching: true }),
    clear: () => setPicked(NONE),
  }
  return <Context value={value}>{children}</Context>
}

/** The label lifts the box above the row's link, and widens its target. */
const TARGET = 'relative z-10 -m-2.5 flex w-fit cursor-pointer p-2.5'

export function SelectRow(connector: ConnectorKey): ReactNode {
  const { has, set } = useSelection()
  return (
    <label className={TARGET}>
      <Checkbox
        aria-label={`Select ${connector.name}`}
        checked={has(connector)}
        onChange={(event) => set([connector], event.target.checked)}
      />
    </label>
  )
}

export function SelectPage(): ReactNode {
  const { shown, has, set } = useSelection()
  const all = shown.every(has)
  return (
    <label className={TARGET}>
      <Checkbox
        aria-label="Select this page"
        checked={all}
        ref={(box) => {
          if (box) box.indeterminate = !all && shown.some(has)
        }}
        onChange={(event) => set(shown, event.target.checked)}
      />
    </label>
  )
}
