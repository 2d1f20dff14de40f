'use client'

import { Check, Copy } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { Button } from './button'

export function CopyButton({ label, text }: { label: string; text: string }): ReactNode {
  const [outcome, setOutcome] = useState<'Copied' | 'The browser refused'>()

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text)
      setOutcome('Copied')
    } catch {
      setOutcome('The browser refused')
    }
    setTimeout(() => setOutcome(undefined), 2000)
  }

  return (
    <Button variant="ghost" size="sm" className="-my-1.5 -mr-2" aria-live="polite" onClick={copy}>
      {outcome === 'Copied' ? <Check aria-hidden /> : <Copy aria-hidden />}
      {outcome ?? label}
    </Button>
  )
}
