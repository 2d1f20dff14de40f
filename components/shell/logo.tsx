import type { ReactNode } from 'react'

export function Logo({ className }: { className: string }): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 32 32" className={className}>
      <rect width="32" height="32" rx="8" className="fill-fg" />
      <path d="M10 10c0 9 12 3 12 12" fill="none" strokeWidth="2.4" strokeLinecap="round" className="stroke-canvas" />
      <g className="fill-canvas">
        <circle cx="10" cy="10" r="3.2" />
        <circle cx="22" cy="22" r="3.2" />
        <circle cx="22" cy="10" r="2" opacity=".45" />
        <circle cx="10" cy="22" r="2" opacity=".45" />
      </g>
    </svg>
  )
}
