'use client'

import { ChevronDown } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import { createContext, use, useRef, useState, type ReactNode } from 'react'
import { buttonClass } from '@/components/ui/button-style'
import { MENU, MENU_ITEM } from '@/components/ui/menu-style'
import { BULK_ACTIONS, type BulkAction } from '@/lib/contract/schemas/actions'
import type { Selection } from '@/lib/contract/schemas/selection'
import { ACTION_WORDS, ActionDialog, type Asked } from './action-dialog'

const Ask = createContext<(asked: Asked) => void>(() => undefined)

/** Keeps the dialog above the list, which an action can empty: pausing all that run leaves none that match. */
export function BulkActions({ children }: { children: ReactNode }): ReactNode {
  const [asked, setAsked] = useState<Asked>()
  return (
    <Ask value={setAsked}>
      {children}
      {asked && <ActionDialog {...asked} onClose={() => setAsked(undefined)} />}
    </Ask>
  )
}

export function ActionsMenu({ connectors }: { connectors: Selection }): ReactNode {
  const ask = use(Ask)
  const trigger = useRef<HTMLButtonElement>(null)

  function choose(action: BulkAction): void {
    // A dialog gives the focus back to whatever had it.
    trigger.current?.focus()
    ask({ action, connectors })
  }

  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger ref={trigger} className={buttonClass({ size: 'sm' })}>
        Actions
        <ChevronDown aria-hidden />
      </DropdownMenu.Trigger>
      <DropdownMenu.Content side="top" sideOffset={6} collisionPadding={12} className={MENU}>
        {BULK_ACTIONS.map((action) => (
          <DropdownMenu.Item key={action} className={MENU_ITEM} onSelect={() => choose(action)}>
            {ACTION_WORDS[action].verb}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  )
}
