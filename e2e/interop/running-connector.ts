import type { Connect } from '@/e2e/support/connect'
import type { Deployment } from '@/e2e/support/deployment'
import { expect } from '@/e2e/support/fixtures'

/** A saved connector, operated through Patchbay and watched in Connect. Each action returns once Connect shows it. */
export function runningConnector(patchbay: Deployment, connect: Connect, name: string) {
  const api = patchbay.api('admin')
  async function act(method: string, path: string, body?: unknown) {
    const { status, text } = await api.request(method, `${api.path(name)}/${path}`, { body })
    expect(status, text).toBeLessThan(300)
  }
  /** The first task's trace, or '' while it has not failed. */
  const trace = async (): Promise<string> => (await connect.status(name))?.tasks[0]?.trace ?? ''
  const taskState = async () => (await trace()) || (await connect.taskStates(name))[0]
  const running = () => expect.poll(taskState, { message: `the task of ${name}` }).toBe('RUNNING')

  return {
    name,
    trace,
    running,
    /** Patchbay may stop a connector that is unsafe to pause, so either counts. */
    async pause() {
      await act('PUT', 'state', { state: 'paused' })
      const idle = async () =>
        (await connect.state(name)) !== 'RUNNING' && !(await connect.taskStates(name)).includes('RUNNING')
      await expect.poll(idle).toBe(true)
    },
    async stop() {
      await act('PUT', 'state', { state: 'stopped' })
      await expect.poll(() => connect.taskStates(name)).toEqual([])
    },
    async resume() {
      await act('PUT', 'state', { state: 'running' })
      await running()
    },
    /** Restarts the connector and its tasks. Connect does so in the background. */
    restart: () => act('POST', 'restart', {}),
  }
}
