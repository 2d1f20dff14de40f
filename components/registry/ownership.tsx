'use client'

import { Unlink, Users } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { useAdminRefusal, useViewer } from '@/components/shell/viewer'
import { callApi } from '@/components/ui/call-api'
import { Field } from '@/components/ui/field'
import { Select } from '@/components/ui/input'
import { MoreItem } from '@/components/ui/more-menu'
import { adoptionRoutes } from '@/lib/contract/routes/adoption'
import type { Connector } from '@/lib/domain/connector/view'
import { BulkDialog, type BulkProps } from './bulk-dialog'

export function TeamSelect(props: ComponentProps<'select'>): ReactNode {
  return (
    <Select {...props}>
      <option value="">Choose a team</option>
      {useViewer().teams.map((team) => (
        <option key={team}>{team}</option>
      ))}
    </Select>
  )
}

export function ReassignDialog(props: BulkProps): ReactNode {
  return (
    <BulkDialog
      {...props}
      verb="Reassign"
      call={({ team = '', comment }) =>
        callApi(adoptionRoutes.reassignConnectors, { body: { connectors: props.connectors, team, comment } })
      }
      description="Only the owner changes, and nothing restarts. The new team’s rights and policy apply from then on."
    >
      <Field label="Team" required>
        {(control) => <TeamSelect {...control} name="team" required />}
      </Field>
    </BulkDialog>
  )
}

export function ReleaseDialog(props: BulkProps): ReactNode {
  return (
    <BulkDialog
      {...props}
      verb="Release"
      call={({ comment }) =>
        callApi(adoptionRoutes.releaseConnectors, { body: { connectors: props.connectors, comment } })
      }
      description="A released connector leaves the registry, and stays in Kafka Connect as it is, unmanaged. It can be adopted again."
    />
  )
}

/** For a connector's More menu. */
export function OwnershipItems({ cluster, name, sync }: Pick<Connector, 'cluster' | 'name' | 'sync'>): ReactNode {
  const refusal = useAdminRefusal(cluster)
  if (sync === 'unmanaged' || sync === 'deleting') return null
  const one = { connectors: [{ cluster, name }], count: 1 }
  const recordless = sync === 'orphaned' || sync === 'frozen' ? `It is ${sync}.` : null
  return (
    <>
      <MoreItem
        icon={Users}
        label="Reassign"
        disabledReason={refusal ?? recordless}
        dialog={(close) => <ReassignDialog {...one} onClose={close} />}
      />
      <MoreItem
        icon={Unlink}
        label="Release"
        disabledReason={refusal}
        dialog={(close) => <ReleaseDialog {...one} onClose={close} />}
      />
    </>
  )
}
