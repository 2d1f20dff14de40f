'use client'

import { X } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { useRef, type ReactNode } from 'react'
import { buttonClass } from './button-style'
import { cn } from './cn'

interface DialogProps {
  open: boolean
  onOpenChange: (open: boolean) => void
  title: ReactNode
  description: ReactNode
  wide?: boolean
  children: ReactNode
}

export function Dialog({ open, onOpenChange, title, description, wide, children }: DialogProps): ReactNode {
  const opener = useRef<Element | null>(null)
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid grid-cols-1 place-items-center overflow-y-auto bg-black/50 p-4">
          <Radix.Content
            onOpenAutoFocus={() => (opener.current = document.activeElement)}
            onCloseAutoFocus={() => opener.current instanceof HTMLElement && opener.current.focus()}
            className={cn(
              'relative w-full rounded-xl border bg-surface p-5 shadow-2xl outline-none sm:p-6',
              wide ? 'max-w-3xl' : 'max-w-md',
            )}
          >
            <Radix.Title className="pr-8 text-base font-semibold wrap-anywhere">{title}</Radix.Title>
            <Radix.Description className="mt-1.5 wrap-anywhere text-muted">{description}</Radix.Description>
            <div className="mt-5">{children}</div>
            <Radix.Close
              aria-label="Close"
              className={buttonClass({ variant: 'ghost', size: 'icon', className: 'absolute top-4 right-4' })}
            >
              <X aria-hidden />
            </Radix.Close>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  )
}

export function DialogActions({ children }: { children: ReactNode }): ReactNode {
  return <div className="mt-5 flex flex-wrap justify-end gap-2">{children}</div>
}
