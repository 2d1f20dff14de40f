import { availableParallelism, cpus, totalmem, type } from 'node:os'

/** One line of the table. One without a target is there to be read beside the others. */
export interface Result {
  work: string
  patchbay: string
  baseline?: string
  ratio?: string
  target?: { text: string; met: boolean }
}

export const count = (value: number) => value.toLocaleString('en')

export const duration = (ms: number) =>
  ms >= 1000 ? `${(ms / 1000).toFixed(1)} s` : `${ms.toFixed(ms < 20 ? 1 : 0)} ms`

export const times = (ratio: number) => `${ratio.toFixed(2)} times`

export const atMost = (limit: number, ours: number, theirs: number, baseline: string) => ({
  patchbay: duration(ours),
  baseline: `${duration(theirs)}, ${baseline}`,
  ratio: times(ours / theirs),
  target: { text: `at most ${limit} times`, met: ours / theirs <= limit },
})

export const fasterBy = (factor: number, ours: number, theirs: number, baseline: string) => ({
  patchbay: duration(ours),
  baseline: `${duration(theirs)}, ${baseline}`,
  ratio: `${times(theirs / ours)} faster`,
  target: { text: `${factor} times faster`, met: theirs / ours >= factor },
})

export function line({ work, patchbay, baseline = '', ratio = '', target }: Result) {
  const verdict = target ? (target.met ? 'met' : '**missed**') : ''
  return `| ${[work, patchbay, baseline, ratio, target?.text ?? '', verdict].join(' | ')} |`
}

export const table = (results: Result[]) =>
  ['| Work | Patchbay | Baseline | Ratio | Target | Result |', `|${' --- |'.repeat(6)}`, ...results.map(line)].join(
    '\n',
  )

export const hardware = () =>
  `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}, Node ${process.versions.node}`
