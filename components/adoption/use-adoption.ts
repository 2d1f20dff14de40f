import { useRouter } from 'next/navigation'
import { useRef, useState } from 'react'
import { callApi, type ApiProblem } from '@/components/ui/call-api'
import { adoptionRoutes } from '@/lib/contract/routes/adoption'
import type { Adopt, Adopted, AdoptionReport, AdoptionRule } from '@/lib/contract/schemas/adoption'
import { valueAt, type Config } from '@/lib/domain/connector/config'
import { decode } from '@/lib/domain/formats/decode'
import { bytesOf } from '@/lib/domain/formats/file-bytes'
import { FormatError } from '@/lib/domain/formats/notes'
import { EMPTY_RULE } from './rules-form'

interface RuleSource {
  rules: AdoptionRule[]
  file?: File
}

interface Adoption {
  source: RuleSource
  /** Drops the preview, which spoke of other rules. */
  change: (source: Partial<RuleSource>) => void
  secrets: ReadonlyMap<string, Config>
  setSecrets: (name: string, values: Config) => void
  report?: AdoptionReport
  problem?: ApiProblem
  busy?: 'preview' | 'adopt'
  ready: Adopted[]
  preview: () => Promise<void>
  adopt: () => Promise<void>
}

export function useAdoption(cluster: string): Adoption {
  const router = useRouter()
  const [source, setSource] = useState<RuleSource>({ rules: [EMPTY_RULE] })
  const [secrets, setAllSecrets] = useState(new Map<string, Config>())
  const [report, setReport] = useState<AdoptionReport>()
  const [problem, setProblem] = useState<ApiProblem>()
  const [busy, setBusy] = useState<Adoption['busy']>()
  const turn = useRef(0)

  const isFilled = ({ name, maskedKeys }: Adopted): boolean =>
    maskedKeys.length > 0 && maskedKeys.every((key) => valueAt(secrets.get(name) ?? {}, key))
  const ready = report?.items.filter((item) => item.outcome === 'ready' || isFilled(item)) ?? []

  async function send(step: NonNullable<Adoption['busy']>, body: Adopt): Promise<AdoptionReport | undefined> {
    const mine = ++turn.current
    setBusy(step)
    const answer = await callApi(adoptionRoutes.adoptConnectors, { params: { cluster }, body })
    setBusy(undefined)
    if (mine !== turn.current) return undefined
    setProblem(answer.ok ? undefined : answer.problem)
    return answer.ok ? answer.data : undefined
  }

  async function preview(): Promise<void> {
    let mapping: string | undefined
    try {
      mapping = source.file && decode(await bytesOf(source.file))
    } catch (error) {
      if (!(error instanceof FormatError)) throw error
      return setProblem({ status: 0, detail: `${source.file?.name}: ${error.message}`, errors: [] })
    }
    setReport(await send('preview', { rules: source.rules.filter(({ pattern }) => pattern), mapping, dryRun: true }))
  }

  /** Names each connector with its team, so that it is exactly what the preview showed. */
  async function adopt(): Promise<void> {
    const done = await send('adopt', {
      names: ready.map(({ name }) => name),
      rules: ready.map(({ name, team }) => ({ pattern: name, team })),
      secrets: ready.filter(isFilled).map(({ name }) => ({ name, values: secrets.get(name)! })),
    })
    router.refresh()
    if (!done || !report) return
    const results = new Map(done.items.map((item) => [item.name, item]))
    setReport({ ...report, items: report.items.map((item) => results.get(item.name) ?? item) })
    setAllSecrets(new Map([...secrets].filter(([name]) => !results.has(name))))
  }

  function change(next: Partial<RuleSource>): void {
    turn.current++
    setSource({ ...source, ...next })
    setReport(undefined)
    setProblem(undefined)
  }

  const setSecrets = (name: string, values: Config): void => setAllSecrets(new Map(secrets).set(name, values))
  return { source, change, secrets, setSecrets, report, problem, busy, ready, preview, adopt }
}
