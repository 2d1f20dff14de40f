import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'

const readJson = (file: string): Record<string, unknown> =>
  z.record(z.string(), z.unknown()).parse(JSON.parse(readFileSync(file, 'utf8')))

/** The files below `dir` that hold any of the texts. */
export function filesHolding(dir: string, texts: string[]): string[] {
  return readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter((file) => {
    if (!statSync(join(dir, file)).isFile()) return false
    const content = readFileSync(join(dir, file))
    return texts.some((text) => content.includes(text))
  })
}

/** The preview and server-action keys that `next build` made and left in `nextDir`. */
export function builtKeys(nextDir: string): string[] {
  const preview = readJson(join(nextDir, 'server/preview-props.json'))
  const { encryptionKey } = readJson(join(nextDir, 'server/server-reference-manifest.json'))
  return z.array(z.string().min(32)).parse([...Object.values(preview), encryptionKey])
}

/**
 * Patchbay has no draft mode and revalidates nothing, so an install needs no preview keys. Next compares the id with a
 * header or a cookie, and neither can be `false`. Null would not do, since it equals a header that is missing.
 */
const NO_PREVIEW = { previewModeId: false }

/** Takes out of Next's standalone server what belongs to the machine that built it: keys, `.env` files and paths. */
export function makePortable(web: string, sourceDir: string): void {
  const next = join(web, '.next')
  const keys = builtKeys(next)

  writeFileSync(join(next, 'server/preview-props.json'), JSON.stringify(NO_PREVIEW))
  const { preview, ...prerender } = readJson(join(next, 'prerender-manifest.json'))
  writeFileSync(join(next, 'prerender-manifest.json'), JSON.stringify(prerender))
  const actionsFile = join(next, 'server/server-reference-manifest')
  const { encryptionKey, ...actions } = readJson(`${actionsFile}.json`)
  writeFileSync(`${actionsFile}.json`, JSON.stringify(actions))
  writeFileSync(`${actionsFile}.js`, `self.__RSC_SERVER_MANIFEST=${JSON.stringify(JSON.stringify(actions))}`)

  for (const file of readdirSync(web)) if (file.startsWith('.env')) rmSync(join(web, file))

  const quotedPath = JSON.stringify(sourceDir).slice(0, -1)
  for (const file of [join(web, 'server.js'), join(next, 'required-server-files.json')]) {
    writeFileSync(
      file,
      readFileSync(file, 'utf8').replaceAll(`${quotedPath}"`, '"."').replaceAll(`${quotedPath}/`, '"./'),
    )
  }

  const left = filesHolding(web, keys)
  if (left.length > 0) throw new Error(`Every install would share the keys that Next left in ${left.join(', ')}.`)
}
