import { readdirSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { DemoError } from './errors'

const isCode = (name: string): boolean => /\.(jar|class)$/i.test(name)

function isPlugin(path: string): boolean {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return isCode(path)
  return readdirSync(path, { recursive: true, encoding: 'utf8' }).some(isCode)
}

/** The plugins in the folder that `--plugins` names. As on Connect's `plugin.path`, each is a folder or a single JAR. */
export function ownPlugins(folder: string): string[] {
  const dir = resolve(folder)
  const refusal = (cause: string): DemoError =>
    new DemoError(
      'bad-plugins',
      `--plugins: ${dir} ${cause}. Name a folder that holds one folder of JARs, or one JAR, for each plugin.`,
    )
  let plugins: string[]
  try {
    plugins = readdirSync(dir)
      .map((name) => join(dir, name))
      .filter(isPlugin)
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException
    const causes: Record<string, string> = { ENOENT: 'does not exist', ENOTDIR: 'is a file' }
    throw refusal(causes[code] ?? `cannot be read (${code})`)
  }
  if (plugins.length === 0) throw refusal('holds no JAR (archives must be unpacked)')
  return plugins
}
