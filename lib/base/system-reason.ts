import { getSystemErrorMap } from 'node:util'

/** Why a system call failed, in words and without its path: "no such file or directory". */
export function systemReason(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException
  return getSystemErrorMap().get(errno)?.[1] ?? message
}
