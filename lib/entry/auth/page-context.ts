import { headers } from 'next/headers'
import { redirect } from 'next/navigation'
import { cache } from 'react'
import type { Caller } from '@/lib/domain/access/caller'
import { readyApp } from '@/lib/entry/server/process'
import type { App } from '@/lib/services/app'
import { PATH_HEADER } from './return-path'
import { currentSession } from './session'

export const optionalCaller = cache(async (): Promise<Caller | undefined> => {
  // Marks the page as dynamic before anything asks for the settings, which a build does not have.
  await headers()
  return (await currentSession())?.caller
})

/** Every page starts with this. A layout's check is not enough: Next can render a page without its layout. */
export async function pageContext(): Promise<{ app: App; caller: Caller }> {
  const caller = await optionalCaller()
  if (caller) {
    await readyApp().views.prepare()
    return { app: readyApp(), caller }
  }
  const next = (await headers()).get(PATH_HEADER)
  redirect(next && next !== '/' ? `/sign-in?${new URLSearchParams({ next })}` : '/sign-in')
}
