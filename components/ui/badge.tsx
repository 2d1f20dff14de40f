import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'
import { TONE_TEXT, TONE_TINT, type Tone } from './tone'

export function Badge({ tone = 'neutral', className, ...props }: ComponentProps<'span'> & { tone?: Tone }): ReactNode {
  return (
    <span
      {...props}
      className={cn(
        'inline-flex h-5.5 shrink-0 items-center gap-1 rounded-full border px-2 text-xs font-medium whitespace-nowrap [&_svg]:size-3',
        TONE_TINT[tone],
        TONE_TEXT[tone],
        className,
      )}
    />
  )
}
