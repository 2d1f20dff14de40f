import { CheckCheck, Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { DialogButton, NoticeDialog } from '@/components/ui/dialog'
import { SegmentedLinks } from '@/components/ui/segmented-links'
import { counted } from '@/lib/base/text'
import { deadLettersPath, pathWith } from '@/lib/contract/paths'
import type { DeadLetterPage } from '@/lib/contract/schemas/dead-letters'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { MarkDialog } from './mark-dialog'
import type { DeadLettersSearch } from './query'
import { ResendButton } from './resend-button'
import { useDownload } from './use-download'

interface ToolbarProps {
  address: ConnectorKey
  search: DeadLettersSearch
  page: DeadLetterPage
  /** The page is not yet the answer to `search`. */
  stale: boolean
}

export function Toolbar({ address, search: { status = 'open', cause }, page, stale }: ToolbarProps): ReactNode {
  const { total, upperBound, causes, through, withheld, markRefusal, resendRefusal } = page
  const count = (cause ? causes.find(({ id }) => id === cause)?.count : total) ?? 0
  const { mutate, isPending, error, reset } = useDownload(address, { status, cause })
  const path = deadLettersPath(address)

  return (
    <div className="flex flex-wrap items-center gap-2">
      <div className="mr-auto max-sm:w-full">
        <SegmentedLinks
          label="Status"
          segments={[
            { href: path, label: 'Open', current: status === 'open' },
            {
              href: pathWith(path, { status: 'dealt-with' }),
              label: 'Dealt with',
              current: status === 'dealt-with',
              count: page.dealtWith || undefined,
            },
            { href: pathWith(path, { status: 'all' }), label: 'All', current: status === 'all' },
          ]}
        />
      </div>
      {count > 0 && (
        <Button loading={isPending} disabledReason={withheld} onClick={() => mutate()}>
          <Download aria-hidden />
          Download
        </Button>
      )}
      {count > 0 && status === 'open' && through !== null && (
        <DialogButton
          disabled={stale}
          disabledReason={markRefusal}
          dialog={(close) => (
            <MarkDialog
              {...{ address, through, cause }}
              count={`${upperBound ? 'up to ' : ''}${counted(count, 'dead letter')}`}
              onClose={close}
            />
          )}
        >
          <CheckCheck aria-hidden />
          Mark {cause ? 'these' : 'all'} as dealt with
        </DialogButton>
      )}
      {count > 0 && status === 'open' && (
        <ResendButton
          variant="primary"
          address={address}
          selection={{ cause }}
          disabled={stale}
          disabledReason={resendRefusal}
        >
          Resend {cause ? 'these' : 'all'}
        </ResendButton>
      )}
      {error && <NoticeDialog title="Nothing was downloaded" description={error.detail} onClose={reset} />}
    </div>
  )
}
