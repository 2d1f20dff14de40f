import { headers } from 'next/headers'
import { redirect } from 'next/navigation'
import { cache } from 'react'
import type { Caller } from '@/lib/domain/access/caller'
import { readyApp, serving } from '@/lib/entry/server/process'
import { limitRead } from '@/lib/entry/server/read-limit'
import type { App } from '@/lib/services/app'
import { PATH_HEADER } from './return-path'
import { currentSession } from './session'

const turns = new WeakMap<Promise<void>, Promise<void>>()

/** A page is one read, until it has been sent. Next renders a request a second time for an error, in the same turn. */
function awaitTurn(caller: Caller): Promise<void> {
  const sent = serving().responses.closed()
  const turn = turns.get(sent) ?? limitRead(caller, sent, async () => {})
  turns.set(sent, turn)
  return turn
}

export const optionalCaller = cache(async (): Promise<Caller | undefined> => {
  // Marks the page as dynamic before anything asks for the settings, which a build does not have.
  await headers()
  const caller = (await currentSession())?.caller
  if (caller) await awaitTurn(caller)
  // Nothing is read for someone who has left meanwhile.
  return serving().responses.isAbandoned() ? undefined : caller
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
