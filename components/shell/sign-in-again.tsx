import type { ReactNode } from 'react'
import { buttonClass } from '@/components/ui/button-style'

/** It opens another tab, so that this one keeps what was typed. */
export function SignInAgain(): ReactNode {
  return (
    <a href="/sign-in" target="_blank" className={buttonClass({ size: 'sm' })}>
      Sign in again
    </a>
  )
}
