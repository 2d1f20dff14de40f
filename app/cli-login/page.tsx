import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { CliLoginCard } from '@/components/shell/cli-login-card'
import { loginQuerySchema } from '@/lib/contract/login-request'
import { pageContext } from '@/lib/entry/auth/page-context'

export const metadata: Metadata = { title: 'Log in the command line' }

export default async function CliLoginPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { caller } = await pageContext()
  return <CliLoginCard name={caller.name} request={loginQuerySchema.safeParse(await searchParams).data} />
}
