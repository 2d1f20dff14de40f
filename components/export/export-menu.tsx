'use client'

import { Download } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import type { ReactNode } from 'react'
import { buttonClass, type ButtonStyle } from '@/components/ui/button-style'
import { fetchFile } from '@/components/ui/call-api'
import { NoticeDialog } from '@/components/ui/dialog'
import { download } from '@/components/ui/download'
import { MENU, MENU_ITEM } from '@/components/ui/menu-style'
import { useCall } from '@/components/ui/use-api'
import { connectorRoutes } from '@/lib/contract/routes/connectors'
import type { Selection } from '@/lib/contract/schemas/selection'
import { EXPORT_FORMATS, type ExportFormat } from '@/lib/domain/formats/export-formats'

const LABELS: Record<ExportFormat, string> = { json: 'JSON', properties: '.properties', strimzi: 'Strimzi YAML' }

export function ExportMenu({ connectors, size }: { connectors: Selection; size?: ButtonStyle['size'] }): ReactNode {
  const {
    mutate: save,
    isPending,
    error,
    reset,
  } = useCall(
    (format: ExportFormat) => fetchFile(connectorRoutes.exportConnectors, { body: { connectors, format } }),
    ({ data }) => download(data),
  )

  return (
    <>
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger
          aria-busy={isPending}
          className={buttonClass({ size, className: 'aria-busy:opacity-50' })}
        >
          <Download aria-hidden />
          Export
        </DropdownMenu.Trigger>
        <DropdownMenu.Content align="end" sideOffset={6} collisionPadding={12} className={MENU}>
          {EXPORT_FORMATS.map((format) => (
            <DropdownMenu.Item key={format} className={MENU_ITEM} onSelect={() => save(format)}>
              {LABELS[format]}
            </DropdownMenu.Item>
          ))}
          <DropdownMenu.Separator className="-mx-1 my-1 border-t" />
          <DropdownMenu.Label className="px-2 py-1.5 text-xs text-muted">
            Secrets are written as [hidden].
          </DropdownMenu.Label>
        </DropdownMenu.Content>
      </DropdownMenu.Root>
      {error && <NoticeDialog title="Nothing was exported" description={error.detail} onClose={reset} />}
    </>
  )
}
