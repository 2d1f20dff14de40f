import { fetchFile } from '@/components/ui/call-api'
import { download } from '@/components/ui/download'
import { useCall } from '@/components/ui/use-api'
import { deadLetterRoutes } from '@/lib/contract/routes/dead-letters'
import type { DeadLetterFilter } from '@/lib/contract/schemas/dead-letters'
import type { ConnectorKey } from '@/lib/domain/connector/key'

export const useDownload = (params: ConnectorKey, query: DeadLetterFilter) =>
  useCall(
    () => fetchFile(deadLetterRoutes.downloadDeadLetters, { params, query }),
    ({ data }) => download(data),
  )
