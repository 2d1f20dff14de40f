'use client'

import { Ellipsis, type LucideIcon } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import { createContext, use, useRef, useState, type ReactNode } from 'react'
import { buttonClass } from './button-style'
import { cn } from './cn'
import { Link } from './link'
import { MENU, MENU_ITEM } from './menu-style'

const ShowDialog = createContext<(dialog: ReactNode) => void>(() => undefined)

/** An item's dialog is kept here, since the items are unmounted when the menu closes. */
export function MoreMenu({ children }: { children: ReactNode }): ReactNode {
  const trigger = useRef<HTMLButtonElement>(null)
  const [dialog, setDialog] = useState<ReactNode>()

  function show(next: ReactNode): void {
    // A dialog gives the focus back to whatever had it.
    trigger.current?.focus()
    setDialog(next)
  }

  return (
    <ShowDialog value={show}>
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger ref={trigger} className={buttonClass({})}>
          <Ellipsis aria-hidden />
          More
        </DropdownMenu.Trigger>
        <DropdownMenu.Content align="end" sideOffset={6} collisionPadding={12} className={MENU}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Root>
      {dialog}
    </ShowDialog>
  )
}

interface MoreItemProps {
  icon: LucideIcon
  label: string
  /** Disables the item, and is shown under its label. */
  disabledReason?: string | null
  href?: string
  dialog?: (close: () => void) => ReactNode
  onSelect?: () => void
}

export function MoreItem({ icon: Icon, label, disabledReason, href, dialog, onSelect }: MoreItemProps): ReactNode {
  const show = use(ShowDialog)
  const content = (
    <>
      <Icon aria-hidden className="size-4 shrink-0 text-muted" />
      <span>
        {label}
        {disabledReason && <span className="block text-xs">{disabledReason}</span>}
      </span>
    </>
  )
  if (disabledReason)
    return (
      <DropdownMenu.Item
        aria-disabled
        onSelect={(event) => event.preventDefault()}
        className={cn(MENU_ITEM, 'h-auto cursor-not-allowed py-1.5 text-muted')}
      >
        {content}
      </DropdownMenu.Item>
    )
  if (href)
    return (
      <DropdownMenu.Item asChild className={MENU_ITEM}>
        <Link href={href}>{content}</Link>
      </DropdownMenu.Item>
    )
  return (
    <DropdownMenu.Item className={MENU_ITEM} onSelect={dialog ? () => show(dialog(() => show(null))) : onSelect}>
      {content}
    </DropdownMenu.Item>
  )
}
