import { runCheckupOnFile } from '@/lib/tools/doctor/checkup'
import { reportLines } from '@/lib/tools/doctor/report'
import { ignoreClosedPipe } from './closed-pipe'
import { print, printJson } from './terminal'

export async function doctor({ config, json }: { config: string; json?: boolean }): Promise<void> {
  const checkup = await runCheckupOnFile(config)
  process.exitCode = checkup.level === 'danger' ? 1 : 0
  ignoreClosedPipe()
  if (json) printJson(checkup)
  else print(reportLines(checkup))
  // A socket that is still connecting to a dead host would keep the process alive.
  process.stdout.write('', () => process.exit())
}
