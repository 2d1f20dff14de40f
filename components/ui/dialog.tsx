'use client'

import { X } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { useRef, useState, type ComponentProps, type ReactNode } from 'react'
import { Button } from './button'
import { buttonClass } from './button-style'
import { cn } from './cn'

interface DialogProps {
  onClose: () => void
  title: ReactNode
  description: ReactNode
  wide?: boolean
  children: ReactNode
}

/** It is open for as long as it is mounted. */
export function Dialog({ onClose, title, description, wide, children }: DialogProps): ReactNode {
  const opener = useRef<Element | null>(null)
  return (
    <Radix.Root open onOpenChange={onClose}>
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

export function NoticeDialog(props: Omit<DialogProps, 'children'>): ReactNode {
  return (
    <Dialog {...props}>
      <DialogActions>
        <Button onClick={props.onClose}>OK</Button>
      </DialogActions>
    </Dialog>
  )
}

interface DialogButtonProps extends ComponentProps<typeof Button> {
  /** It keeps the values that it had at the click, so that a call names the revision that was on screen. */
  dialog: (close: () => void) => ReactNode
  /** Makes the open dialog follow the page instead. */
  live?: boolean
}

export function DialogButton({ dialog, live, ...button }: DialogButtonProps): ReactNode {
  const [opened, setOpened] = useState<ReactNode>()
  const current = dialog(() => setOpened(null))
  return (
    <>
      <Button {...button} onClick={() => setOpened(current)} />
      {opened && (live ? current : opened)}
    </>
  )
}
