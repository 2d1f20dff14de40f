import { createInterface } from 'node:readline'
import { printable } from '@/lib/base/text'
import { note } from '@/lib/entry/cli/terminal'
import { Failure } from './failure'

/** Throws unless the user agrees: with `--yes`, with "y", or by typing the word that is asked for. */
export async function requireConsent(question: string, yes: boolean | undefined, word?: string): Promise<void> {
  if (yes) return
  if (!process.stdin.isTTY) throw new Failure('declined', `${question} Pass --yes to agree. Nothing was changed.`)
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  const answer = await new Promise<string | undefined>((resolve) => {
    // Ctrl-C and Ctrl-D close it.
    terminal.once('close', () => resolve(undefined))
    terminal.question(printable(`${question} ${word === undefined ? '[y/N]' : 'Type its name to agree:'} `), resolve)
  })
  terminal.close()
  if (answer === undefined) note('')
  const typed = answer?.trim() ?? ''
  const agreed = word === undefined ? /^y(es)?$/i.test(typed) : typed === word
  if (!agreed) throw new Failure('declined', 'Nothing was changed.')
}
