import { cookies } from 'next/headers'
import { SIGNED_OUT_COOKIE } from '@/lib/entry/auth/return-path'
import { sessionSeconds, signOut } from '@/lib/entry/auth/session'
import { requireOwnOrigin } from '@/lib/entry/http/authenticate'
import { problemResponse } from '@/lib/entry/http/problem-response'
import { serving } from '@/lib/entry/server/process'

export async function POST(request: Request): Promise<Response> {
  try {
    requireOwnOrigin(request)
  } catch (error) {
    return problemResponse(error, serving().log)
  }
  await signOut({ redirect: false })
  const jar = await cookies()
  jar.set(SIGNED_OUT_COOKIE, '1', { httpOnly: true, sameSite: 'lax', maxAge: sessionSeconds() })
  return new Response(null, { status: 303, headers: { Location: '/sign-in?signed-out' } })
}
