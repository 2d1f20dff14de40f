import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { LinkButton } from '@/components/ui/button'
import { withQuery } from '@/lib/contract/paths'
import { describeConfig } from '@/lib/domain/catalog/describe'
import { mirrorKind } from '@/lib/domain/catalog/mirror/sides'
import type { ConnectorDetail } from '@/lib/domain/connector/view'

/** MirrorMaker's checkpoints and heartbeats are nothing for a sink to read. */
export function AddSinkLink({ connector: { cluster, name, config } }: { connector: ConnectorDetail }): ReactNode {
  if (describeConfig(config).direction !== 'source' || (mirrorKind(config) ?? 'Source') !== 'Source') return null
  return (
    <LinkButton href={withQuery('/catalog', '', { cluster, source: name })} className="w-full">
      <Plus aria-hidden />
      Add a sink
    </LinkButton>
  )
}
