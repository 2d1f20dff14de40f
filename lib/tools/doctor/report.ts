import { tally, type Checkup, type Finding } from '@/lib/contract/schemas/checkup'

const INDENT = ' '.repeat(9)

function linesOf({ level, subject, summary, risk, cure, command }: Finding): string[] {
  const head = `${(level === 'danger' ? 'DANGER' : level).padEnd(INDENT.length)}${subject}: ${summary}`
  if (level === 'ok') return [head]
  return [head, `${INDENT}Risk: ${risk}`, `${INDENT}Cure: ${cure}`, ...(command ? [`${INDENT}  ${command}`] : []), '']
}

/** Dangers are printed last, so that they stay visible in a terminal. */
export function reportLines(checkup: Checkup): string[] {
  const at = (level: Finding['level']): string[] =>
    checkup.findings.filter((finding) => finding.level === level).flatMap(linesOf)
  const passed = at('ok')
  return [...passed, ...(passed.length > 0 ? [''] : []), ...at('warning'), ...at('danger'), `${tally(checkup)}.`]
}
