import { writeFile } from 'node:fs/promises'
import { PAGE, renderReference } from './settings-reference'

await writeFile(PAGE, await renderReference())
