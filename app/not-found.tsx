import type { ReactNode } from 'react'
import { PageNotFound } from '@/components/shell/page-not-found'

export default function NotFound(): ReactNode {
  return (
    <main className="grid min-h-dvh place-items-center">
      <PageNotFound />
    </main>
  )
}
