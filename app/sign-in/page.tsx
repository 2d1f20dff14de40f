import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { SignInCard } from '@/components/shell/sign-in-card'
import { optionalCaller } from '@/lib/entry/auth/page-context'

export const metadata: Metadata = { title: 'Sign in' }

const text = z.string().optional().catch(undefined)
const querySchema = z.object({ next: text, error: text, 'signed-out': text })

export default async function SignInPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { next, error, 'signed-out': signedOut } = querySchema.parse(await searchParams)
  if (await optionalCaller()) redirect('/registry')
  return <SignInCard next={next} error={error} signedOut={signedOut !== undefined} />
}
