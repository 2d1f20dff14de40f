'use client'

import { Check, ChevronDown } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import type { ReactNode } from 'react'
import { buttonClass } from './button-style'
import { MENU, MENU_ITEM } from './menu-style'
import { useQuery } from './use-query'

export interface FilterOption {
  value: string
  label: string
  count: number
}

/** Picks one value of a URL parameter. The empty string is a value like any other. */
export function Filter({
  label,
  param,
  options,
}: {
  label: string
  param: string
  options: FilterOption[]
}): ReactNode {
  const [value, setValue] = useQuery(param)
  const chosen = options.find((option) => option.value === value)?.label ?? value
  const all = { value: null, label: 'All', count: options.reduce((sum, option) => sum + option.count, 0) }

  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger
        className={buttonClass({ className: value === null ? 'px-3' : 'border-accent/40 bg-accent-soft px-3' })}
      >
        {label}
        {value !== null && <span className="max-w-32 truncate text-accent">{chosen}</span>}
        <ChevronDown aria-hidden className="text-muted" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Content align="end" sideOffset={6} collisionPadding={12} className={MENU}>
        <DropdownMenu.RadioGroup value={JSON.stringify(value)}>
          {[all, ...options].map((option) => (
            <DropdownMenu.RadioItem
              key={JSON.stringify(option.value)}
              value={JSON.stringify(option.value)}
              onSelect={() => setValue(option.value)}
              className={MENU_ITEM}
            >
              <span className="size-4 shrink-0">
                <DropdownMenu.ItemIndicator>
                  <Check aria-hidden className="size-4" />
                </DropdownMenu.ItemIndicator>
              </span>
              <span className="flex-1 truncate">{option.label}</span>
              <span className="text-xs text-muted tabular-nums">{option.count.toLocaleString('en')}</span>
            </DropdownMenu.RadioItem>
          ))}
        </DropdownMenu.RadioGroup>
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  )
}
