// npm's `prepare` step: builds for `npm pack`, and for an install by path or from git.
// It is plain JavaScript, since it may run before any package is installed.
import { spawnSync } from 'node:child_process'
import { existsSync, realpathSync } from 'node:fs'
import process from 'node:process'

const { npm_command: command, npm_config_local_prefix: project = '', npm_execpath: npmCli } = process.env
const { npm_config_global, npm_config_location, npm_config_prefix, npm_config_dry_run, ...localEnv } = process.env

/** Output goes to standard error, since scripts read the tarball's name from `npm pack`'s standard output. */
function npm(...args) {
  const { status } = spawnSync(process.execPath, [npmCli, ...args], { env: localEnv, stdio: ['ignore', 2, 2] })
  if (status !== 0) process.exit(status ?? 1)
}

const isGlobal = npm_config_global === 'true' || npm_config_location === 'global'
const isOwnProject = existsSync(project) && realpathSync(project) === realpathSync('.')
const onlyFetchesPackages = ['install', 'ci'].includes(command) && isOwnProject && !isGlobal

if (!onlyFetchesPackages) {
  if (!existsSync('node_modules/next')) npm('run', 'setup')
  npm('run', 'build')
}
