import type { NextRequest } from 'next/server'
import { handlers } from '@/lib/entry/auth/session'
import { explainCallback } from '@/lib/entry/auth/sign-in-failure'
import { serving } from '@/lib/entry/server/process'

export const { POST } = handlers

export function GET(request: NextRequest): Promise<Response> {
  const handle = (): Promise<Response> => handlers.GET(request)
  return request.nextUrl.pathname === '/api/auth/callback/oidc' ? explainCallback(serving(), request, handle) : handle()
}
