import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'

const SHOWN = 20

export function Messages({ messages, className }: { messages: string[]; className?: string }): ReactNode {
  if (messages.length === 0) return null
  return (
    <ul className={cn('space-y-0.5 text-[13px] wrap-anywhere', className)}>
      {messages.slice(0, SHOWN).map((message, index) => (
        <li key={index}>{message}</li>
      ))}
      {messages.length > SHOWN && <li>And {(messages.length - SHOWN).toLocaleString('en')} more.</li>}
    </ul>
  )
}
