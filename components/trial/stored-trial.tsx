'use client'

import type { ReactNode } from 'react'
import { callApi } from '@/components/ui/call-api'
import { runRoutes } from '@/lib/contract/routes/runs'
import type { Config } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { TrialPanel } from './trial-panel'
import { useTrial, type TrialCall } from './use-trial'

interface StoredTrialProps {
  /** A connector as it is saved, or a request at the revision that is on screen. */
  of: (ConnectorKey & { config: Config }) | { id: string; revision: string }
  direction: 'source' | 'sink'
  unsafe: string | undefined
  refusal: string | null
}

/** The trial of a config that Patchbay has already. */
export function StoredTrial({ of, ...panel }: StoredTrialProps): ReactNode {
  const trying = useTrial()
  const call: TrialCall = (records, signal) =>
    'id' in of
      ? callApi(runRoutes.tryRequest, { params: of, body: { revision: of.revision, records } }, signal)
      : callApi(runRoutes.tryConnector, { params: of, body: { config: of.config, records } }, signal)
  return <TrialPanel {...panel} trying={trying} onTry={() => trying.start(call)} />
}
