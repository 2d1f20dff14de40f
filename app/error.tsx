'use client'

import type { ReactNode } from 'react'
import { PageError } from '@/components/shell/page-error'

export default function RootError({ error }: { error: Error }): ReactNode {
  return (
    <main className="grid min-h-dvh place-items-center">
      <PageError error={error} />
    </main>
  )
}
