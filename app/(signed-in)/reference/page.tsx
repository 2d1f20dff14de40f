import { Download } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { Prose } from '@/components/reference/prose'
import { Reference } from '@/components/reference/reference'
import { buttonClass } from '@/components/ui/button-style'
import { PageHeader } from '@/components/ui/page-header'
import { SearchBox } from '@/components/ui/search-box'
import { apiDocument } from '@/lib/contract/openapi/document'
import { serviceRoutes } from '@/lib/contract/routes/service'
import { pageContext } from '@/lib/entry/auth/page-context'

export const metadata: Metadata = { title: 'API reference' }

const querySchema = z.object({ q: z.string().optional().catch(undefined) })

export default async function ReferencePage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { app } = await pageContext()
  const { q } = querySchema.parse(await searchParams)
  const document = apiDocument(app.settings.url)
  return (
    <>
      <PageHeader
        title="API reference"
        description={<Prose text={document.info.description} className="mt-1.5 max-w-3xl" />}
        actions={
          <a href={serviceRoutes.getOpenApi.path} download="patchbay-openapi.json" className={buttonClass()}>
            <Download aria-hidden />
            OpenAPI 3.1
          </a>
        }
      />
      <SearchBox label="Search operations" className="mb-5" />
      <Reference document={document} q={q} />
    </>
  )
}
