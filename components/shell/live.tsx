'use client'

import { QueryClientProvider } from '@tanstack/react-query'
import { createContext, use, useEffect, useEffectEvent, useState, type ReactNode } from 'react'
import { createQueryClient } from '@/components/ui/use-api'
import { followChanges, type Changed, type StreamStatus } from './change-stream'

type Listener = (changed: Changed) => void

const Listeners = createContext(new Set<Listener>())
const Status = createContext<StreamStatus>('connecting')

/** Holds the tab's one stream and its queries. It refreshes nothing by itself, so a page with a form is left alone. */
export function LiveProvider({ children }: { children: ReactNode }): ReactNode {
  const [listeners] = useState(() => new Set<Listener>())
  const [queries] = useState(createQueryClient)
  const [status, setStatus] = useState<StreamStatus>('connecting')
  useEffect(
    () => followChanges((changed) => listeners.forEach((listener) => listener(changed)), setStatus),
    [listeners],
  )
  return (
    <Listeners value={listeners}>
      <Status value={status}>
        <QueryClientProvider client={queries}>{children}</QueryClientProvider>
      </Status>
    </Listeners>
  )
}

export const useStreamStatus = (): StreamStatus => use(Status)

export function useChanges(listener: Listener): void {
  const listeners = use(Listeners)
  const live = useStreamStatus() === 'live'
  const notify = useEffectEvent(listener)
  // What was rendered before this subscription, or restored by the Back button, may already be behind.
  const catchUp = useEffectEvent(() => live && listener('all'))
  useEffect(() => {
    const subscriber: Listener = (changed) => notify(changed)
    listeners.add(subscriber)
    catchUp()
    return () => void listeners.delete(subscriber)
  }, [listeners])
}
