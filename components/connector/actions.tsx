'use client'

import { Copy, Pause, Pencil, Play, Square } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useTransition, type ReactNode } from 'react'
import { ExportMenu } from '@/components/export/export-menu'
import { PromoteItem } from '@/components/promote/promote-item'
import { OwnershipItems } from '@/components/registry/ownership'
import { RequestDeletionItem } from '@/components/requests/request-deletion-item'
import { useViewer } from '@/components/shell/viewer'
import { Button, LinkButton } from '@/components/ui/button'
import { callApi, isRefusal } from '@/components/ui/call-api'
import { NoticeDialog } from '@/components/ui/dialog'
import { MoreItem, MoreMenu } from '@/components/ui/more-menu'
import { useCall } from '@/components/ui/use-api'
import { duplicateConnectorPath, editConnectorPath } from '@/lib/contract/paths'
import { operatingRoutes } from '@/lib/contract/routes/operating'
import type { RunState } from '@/lib/domain/connector/config'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { versionRefusal } from '@/lib/domain/plugins/connect-version'
import { DeleteButton } from './delete-button'

const VERBS = {
  running: { verb: 'Resume', icon: <Play aria-hidden /> },
  paused: { verb: 'Pause', icon: <Pause aria-hidden /> },
  stopped: { verb: 'Stop', icon: <Square aria-hidden /> },
}

type ActionsProps = Pick<ConnectorDetail, 'cluster' | 'name' | 'revision' | 'state' | 'sync' | 'health' | 'refusals'>

export function Actions({ state, sync, health, refusals, revision, ...address }: ActionsProps): ReactNode {
  const router = useRouter()
  const tooOld = versionRefusal(useViewer().connectVersions[address.cluster] ?? null, 'stop')
  const [refreshing, startRefresh] = useTransition()
  const {
    mutate: ask,
    variables: asked,
    isPending,
    error,
    reset,
  } = useCall(
    (wanted: RunState) => callApi(operatingRoutes.setState, { params: address, body: { state: wanted } }),
    () => startRefresh(() => router.refresh()),
  )

  const stateButton = (wanted: RunState, refusal?: string | null): ReactNode => (
    <Button
      loading={isPending && asked === wanted}
      disabled={isPending || refreshing}
      disabledReason={refusals.operate ?? refusal}
      onClick={() => ask(wanted)}
    >
      {VERBS[wanted].icon}
      {VERBS[wanted].verb}
    </Button>
  )
  // A pause made directly in Connect leaves the record at "running", and Resume is what lifts it.
  const held = state !== 'running' || (sync !== 'pending' && (health === 'paused' || health === 'stopped'))

  return (
    <div className="flex flex-wrap gap-2 max-sm:gap-1.5 max-sm:*:px-2 max-sm:*:text-[13px] max-sm:[&_svg:not(.animate-spin)]:hidden">
      {stateButton(held ? 'running' : 'paused')}
      {stateButton(
        'stopped',
        (state === 'stopped' || sync === 'frozen') && health === 'stopped' ? 'It is already stopped.' : tooOld,
      )}
      <ExportMenu connectors={[{ cluster: address.cluster, name: address.name }]} />
      <DeleteButton {...address} revision={revision} refusal={refusals.delete} />
      <MoreMenu>
        <MoreItem icon={Copy} label="Duplicate" href={duplicateConnectorPath(address)} />
        <PromoteItem {...address} revision={revision} />
        {refusals.delete && <RequestDeletionItem {...address} refusal={refusals.edit} />}
        <OwnershipItems cluster={address.cluster} name={address.name} sync={sync} />
      </MoreMenu>
      <LinkButton href={editConnectorPath(address)} variant="primary" disabledReason={refusals.edit}>
        <Pencil aria-hidden />
        Edit
      </LinkButton>
      {error && (
        <NoticeDialog
          title={`${VERBS[asked].verb} ${isRefusal(error) ? 'did not go through' : 'was not confirmed'}`}
          description={error.detail}
          onClose={reset}
        />
      )}
    </div>
  )
}
