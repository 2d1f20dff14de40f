'use client'

import { useRouter } from 'next/navigation'
import { useEffect, useRef, useTransition } from 'react'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { useChanges, useStreamStatus } from './live'

interface LiveRefreshProps {
  only?: ConnectorKey
  /** For a page with rates, which change with no event. A hidden tab is left alone. */
  everySeconds?: number
}

/** Renders its page again when a connector changes, one refresh at a time. Not for a page with a form. */
export function LiveRefresh({ only, everySeconds }: LiveRefreshProps): null {
  const router = useRouter()
  const [refreshing, startRefresh] = useTransition()
  const behind = useRef(false)
  const live = useStreamStatus() === 'live'

  useChanges((changed) => {
    const concerned =
      !only || changed === 'all' || changed.some((it) => it.cluster === only.cluster && it.name === only.name)
    if (!concerned) return
    if (refreshing) behind.current = true
    else startRefresh(() => router.refresh())
  })

  // A refresh that finds the server gone would leave the page for the browser's error page.
  useEffect(() => {
    if (refreshing || !live || !behind.current) return
    behind.current = false
    startRefresh(() => router.refresh())
  }, [live, refreshing, router])

  useEffect(() => {
    if (!everySeconds || refreshing || !live) return
    const timer = setInterval(() => document.hidden || startRefresh(() => router.refresh()), everySeconds * 1000)
    return () => clearInterval(timer)
  }, [everySeconds, live, refreshing, router])

  return null
}
