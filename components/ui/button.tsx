'use client'

import { LoaderCircle, X } from 'lucide-react'
import { Tooltip } from 'radix-ui'
import { useId, useState, type ComponentProps, type ReactNode } from 'react'
import { buttonClass, type ButtonStyle } from './button-style'
import { Link } from './link'

interface Refusable {
  /** Disables the control, and is shown on hover, focus and tap. */
  disabledReason?: string | null
}

type ButtonProps = ComponentProps<'button'> & ButtonStyle & Refusable & { loading?: boolean }

export function Button(props: ButtonProps): ReactNode {
  const { variant, size, className, loading, disabled, disabledReason, onClick, children, ...rest } = props
  const reasonId = useId()
  const [explaining, setExplaining] = useState(false)
  // `aria-disabled` keeps the button focusable, so that the keyboard reaches its reason.
  const inert = Boolean(loading || disabled || disabledReason)

  return (
    <Tooltip.Provider delayDuration={150}>
      <Tooltip.Root open={explaining && Boolean(disabledReason)} onOpenChange={setExplaining}>
        <Tooltip.Trigger
          type="button"
          aria-describedby={disabledReason ? reasonId : undefined}
          {...rest}
          aria-disabled={inert || undefined}
          aria-busy={loading || undefined}
          className={buttonClass({
            variant,
            size,
            className: `${loading ? '[&>svg+svg]:hidden' : ''} ${className ?? ''}`,
          })}
          onClick={(event) => {
            if (!inert) return onClick?.(event)
            event.preventDefault()
            setExplaining(true)
          }}
        >
          {loading && <LoaderCircle aria-hidden className="animate-spin" />}
          {children}
        </Tooltip.Trigger>
        {disabledReason && (
          <span id={reasonId} hidden>
            {disabledReason}
          </span>
        )}
        <Tooltip.Content
          sideOffset={6}
          collisionPadding={12}
          className="z-50 max-w-64 rounded-md bg-fg px-2.5 py-1.5 text-xs text-canvas shadow-md"
        >
          {disabledReason}
        </Tooltip.Content>
      </Tooltip.Root>
    </Tooltip.Provider>
  )
}

export function LinkButton(props: ComponentProps<typeof Link> & ButtonStyle & Refusable): ReactNode {
  const { variant, size, className, disabledReason, ...link } = props
  if (disabledReason) return <Button {...{ variant, size, className, disabledReason }}>{link.children}</Button>
  return <Link {...link} className={buttonClass({ variant, size, className })} />
}

export function RemoveButton({ label, ...props }: ButtonProps & { label: string }): ReactNode {
  return (
    <Button variant="ghost" size="icon" aria-label={label} {...props}>
      <X aria-hidden />
    </Button>
  )
}
