import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { NoTeam } from '@/components/form/no-form'
import { PrefilledForm } from '@/components/form/prefilled-form'
import { PageHeader } from '@/components/ui/page-header'
import { decodeParam } from '@/lib/base/text'
import { withQuery } from '@/lib/contract/paths'
import { pageContext } from '@/lib/entry/auth/page-context'
import { formContext } from '@/lib/services/cards/form-context'

export const metadata: Metadata = { title: 'New connector' }

export default async function PrefilledPage(props: { params: Promise<{ cluster: string }> }): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const cluster = decodeParam((await props.params).cluster)
  const options = (await formContext(app, caller, cluster)) ?? notFound()
  const back = { href: withQuery('/import', '', { cluster }), label: 'Import' }

  return (
    <>
      <PageHeader title="New connector" description={`From your config, on ${cluster}`} breadcrumbs={[back]} />
      {!options.admin && options.teams.length === 0 ? (
        <NoTeam back={back} />
      ) : (
        <PrefilledForm cluster={cluster} options={options} back={back} />
      )}
    </>
  )
}
