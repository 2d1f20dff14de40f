import { cn } from './cn'

const VARIANTS = {
  primary: 'bg-fg text-canvas shadow-xs not-aria-disabled:hover:bg-fg/85',
  secondary: 'border border-line-strong/70 bg-surface shadow-xs not-aria-disabled:hover:bg-subtle',
  ghost: 'text-muted not-aria-disabled:hover:bg-subtle not-aria-disabled:hover:text-fg',
  danger: 'bg-danger text-canvas shadow-xs not-aria-disabled:hover:bg-danger/90',
}

const SIZES = { sm: 'h-8 px-2.5 text-[13px]', md: 'h-9 px-3.5', lg: 'h-10 px-4', icon: 'size-8' }

export interface ButtonStyle {
  variant?: keyof typeof VARIANTS
  size?: keyof typeof SIZES
  className?: string
}

export function buttonClass({ variant = 'secondary', size = 'md', className }: ButtonStyle = {}): string {
  return cn(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md text-sm font-medium whitespace-nowrap transition-colors',
    'aria-disabled:cursor-not-allowed aria-disabled:opacity-50 [&_svg]:size-4 [&_svg]:shrink-0',
    VARIANTS[variant],
    SIZES[size],
    className,
  )
}
