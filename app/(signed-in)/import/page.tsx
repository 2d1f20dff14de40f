import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Importer } from '@/components/import/importer'
import { PageHeader } from '@/components/ui/page-header'
import { isAdmin } from '@/lib/domain/access/caller'
import { pageContext } from '@/lib/entry/auth/page-context'

export const metadata: Metadata = { title: 'Import' }

export default async function ImportPage(): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const admin = isAdmin(caller)
  const teams = Object.keys(app.settings.teams).filter((team) => admin || caller.teams.includes(team))
  return (
    <>
      <PageHeader title="Import" description="Start from configs that you already have, one or thousands." />
      <Importer clusters={[...app.clusters.keys()]} teams={teams} admin={admin} />
    </>
  )
}
