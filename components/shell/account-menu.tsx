'use client'

import { Braces, ChevronDown, LogOut } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import { useRef, type ReactNode } from 'react'
import { buttonClass } from '@/components/ui/button-style'
import { Link } from '@/components/ui/link'
import { MENU, MENU_ITEM } from '@/components/ui/menu-style'
import type { Caller } from '@/lib/domain/access/caller'

export function AccountMenu({ name, roles, teams }: Omit<Caller, 'id'>): ReactNode {
  const signOut = useRef<HTMLFormElement>(null)
  return (
    <DropdownMenu.Root modal={false}>
      <form ref={signOut} method="post" action="/sign-out" hidden />
      <DropdownMenu.Trigger
        aria-label={`Account: ${name}`}
        className={buttonClass({ variant: 'ghost', className: '-mr-2 gap-2 px-2' })}
      >
        <span
          aria-hidden
          data-initial={[...name][0]}
          className="grid size-6 place-items-center rounded-full bg-accent-soft text-xs text-accent uppercase ring-1 ring-accent/20 before:content-[attr(data-initial)]"
        />
        <span className="hidden max-w-48 truncate text-fg sm:block lg:hidden xl:block">{name}</span>
        <ChevronDown aria-hidden />
      </DropdownMenu.Trigger>
      <DropdownMenu.Content align="end" sideOffset={6} className={MENU}>
        <DropdownMenu.Label className="space-y-0.5 px-2 py-1.5 text-[13px] wrap-anywhere text-muted">
          <p className="text-sm font-medium text-fg">{name}</p>
          <p>Teams: {teams.join(', ') || 'none'}</p>
          {roles.length > 0 && <p>Roles: {roles.join(', ')}</p>}
        </DropdownMenu.Label>
        <DropdownMenu.Separator className="-mx-1 my-1 border-t" />
        <DropdownMenu.Item asChild className={MENU_ITEM}>
          <Link href="/reference">
            <Braces aria-hidden className="size-4 text-muted" />
            API reference
          </Link>
        </DropdownMenu.Item>
        <DropdownMenu.Item className={MENU_ITEM} onSelect={() => signOut.current?.requestSubmit()}>
          <LogOut aria-hidden className="size-4 text-muted" />
          Sign out
        </DropdownMenu.Item>
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  )
}
