'use client'

import { createContext, use, type ReactNode } from 'react'

/** What any control may need to know of the installation, and of who is looking. */
export interface Viewer {
  admin: boolean
  /** Every team in the settings. */
  teams: string[]
  readOnlyClusters: string[]
  connectVersions: Record<string, string | null>
  accessHelp: string | undefined
}

const Context = createContext<Viewer | null>(null)

export const useViewer = (): Viewer => use(Context)!

export function ViewerProvider({ viewer, children }: { viewer: Viewer; children: ReactNode }): ReactNode {
  return <Context value={viewer}>{children}</Context>
}

export function useAdminRefusal(cluster?: string): string | null {
  const { admin, readOnlyClusters } = useViewer()
  if (cluster && readOnlyClusters.includes(cluster)) return `The settings make ${cluster} read-only.`
  return admin ? null : 'This needs an admin.'
}
