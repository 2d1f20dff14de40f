import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { cacheDir } from '@/lib/entry/demo/cache'

export const CHART = join(import.meta.dirname, 'patchbay')
export const EXAMPLE = join(import.meta.dirname, 'eks-values.yaml')

const INSTALLED = join(cacheDir(), 'helm/bin/helm')
/** The Helm that the tests run. */
export const HELM = process.env.PATCHBAY_HELM || (existsSync(INSTALLED) ? INSTALLED : 'helm')
