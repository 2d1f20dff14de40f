'use client'

import dynamic from 'next/dynamic'
import { Skeleton } from '@/components/ui/skeleton'

export const LazyGraph = dynamic(async () => (await import('./graph')).Graph, {
  ssr: false,
  loading: () => <Skeleton className="h-72 rounded-none" />,
})
