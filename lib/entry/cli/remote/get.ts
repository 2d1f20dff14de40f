import { print, printJson } from '@/lib/entry/cli/terminal'
import { changeLines, shortTime, shownValue, table } from './layout'
import { fetchConnector, openCluster, type RemoteOptions } from './session'

const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? ['', title, ...lines] : [])

export async function get(name: string, options: RemoteOptions): Promise<void> {
  const connector = await fetchConnector(await openCluster(options), name)
  if (options.json) return printJson(connector)
  const { changedAt, changedBy, instance, tasks, config, drift, violations } = connector
  const facts = [
    ['Name', connector.name],
    ['Cluster', connector.cluster],
    ['Team', connector.team],
    ['State', connector.state],
    ['Sync', connector.sync],
    ['Health', connector.health],
    ['Message', connector.message ?? connector.warning],
    ['Revision', connector.revision],
    ['Changed', changedAt && `${shortTime(changedAt)} by ${changedBy ?? 'an outside write'}`],
  ]
  const instances = [...(instance ? [{ ...instance, id: undefined }] : []), ...tasks].map((each) => [
    each.id === undefined ? 'connector' : `task ${each.id}`,
    each.state,
    each.worker,
    [each.cause, each.hint && `Hint: ${each.hint}`].filter(Boolean).join('  '),
  ])
  const warnings = connector.warnings.map(({ kind, since, message, names = [] }) => [
    kind,
    shortTime(since),
    [message, names.join(', ')].join(' ').trim(),
  ])
  const keys = Object.keys(config).sort()
  print([
    ...table(facts.filter(([, value]) => value !== null)),
    ...section('WARNINGS', table(warnings)),
    ...section('IN KAFKA CONNECT', table(instances)),
    ...section('CONFIG', table(keys.map((key) => [key, shownValue(config[key]!)]))),
    ...section('DRIFT', changeLines(drift)),
    ...section('AGAINST POLICY', table(violations.map(({ key, message }) => [key, message]))),
  ])
}
