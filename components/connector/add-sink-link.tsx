import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { LinkButton } from '@/components/ui/button'
import { describeConfig } from '@/lib/catalog/describe'
import { mirrorKind } from '@/lib/catalog/mirror-sides'
import { withQuery } from '@/lib/connector/paths'
import type { ConnectorDetail } from '@/lib/connector/view'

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
