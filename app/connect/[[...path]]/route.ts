import { serveConnect } from '@/lib/entry/compat/serve'

export const GET = serveConnect
export const POST = serveConnect
export const PUT = serveConnect
export const PATCH = serveConnect
export const DELETE = serveConnect
