import { transactionalIdOf } from '@/lib/adapters/records/topics'
import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import { oneAtATime, pause, within } from '@/lib/base/time'
import type { App } from '@/lib/services/app'
import { History } from '@/lib/services/history/history'
import { cleanUpRequests } from '@/lib/services/jobs/clean-up-requests'
import { finishRuns } from '@/lib/services/jobs/finish-runs'
import { OffsetCache } from '@/lib/services/offsets/cache'
import { Views } from '@/lib/services/read-model/views'
import { activeAuthors } from '@/lib/services/requests/author'
import { openSessions } from '@/lib/services/sessions/open'
import { requiringTopics } from '@/lib/services/write/require-topics'
import { runCheckup } from '@/lib/tools/doctor/checkup'

const PLUGINS_EVERY_MS = 60_000
const PLUGINS_RETRY_MS = 2000

/** Definitions are fetched ahead of need, so that they are at hand when Connect is not. */
async function keepPluginsLoaded({ plugins }: ClusterRuntime, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await pause(plugins.list ? PLUGINS_EVERY_MS : PLUGINS_RETRY_MS, signal)
    if (!signal.aborted) await plugins.loadAll()
  }
}

/** Adds what only a web process needs. It stops with `signal`. */
export async function openApp(runtime: Runtime, settingsFile: string, signal: AbortSignal): Promise<App> {
  const { settings, store, control } = runtime
  const clusters = [...runtime.clusters.values()]
  const guards = [...clusters.map(({ registry }) => registry), control]
  const guarded = guards.map(({ topic }) => topic)
  const transactionalId = transactionalIdOf(settings)
  const writer = requiringTopics(store.writer({ transactionalId, guards }), guarded, runtime.monitor)

  const opening = openSessions(runtime, () => activeAuthors(runtime), signal)
  const firstLoads = clusters.map(({ plugins }) => plugins.loadAll())
  for (const cluster of clusters) void keepPluginsLoaded(cluster, signal)
  // A Connect that hangs must not keep the pages away.
  const loading = within(Promise.all(firstLoads), 3000)

  const [{ sessions, stopped }] = await Promise.all([opening, loading])
  const views = new Views(runtime, signal)
  views.prepareSoon()

  const app = {
    ...runtime,
    writer,
    views,
    sessions,
    stopped,
    offsets: new OffsetCache(),
    history: new History(runtime, signal),
    runCheckup: oneAtATime(() => runCheckup(settings, settingsFile)),
  }
  void cleanUpRequests(app, signal)
  void finishRuns(app, signal)
  return app
}
