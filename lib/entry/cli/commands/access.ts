import type { Command } from 'commander'

export function accessCommands(program: Command): void {
  program
    .command('login')
    .description("log in to a server through the browser's SSO")
    .argument('[url]', 'the server (default: PATCHBAY_URL, or that of the last login)')
    .option('--url <url>', 'the same as the argument')
    .option('--no-browser', 'print the address of the page, and open no browser')
    .option('--paste', 'for a browser on another machine: the page shows a code, which you paste here')
    .action(async (url: string | undefined, options) =>
      (await import('@/lib/entry/cli/login')).login(url ?? options.url, options),
    )

  program
    .command('logout')
    .description('end the login to a server, there and on this machine')
    .argument('[url]', 'the server (default: PATCHBAY_URL, or that of the last login)')
    .option('--url <url>', 'the same as the argument')
    .action(async (url: string | undefined, options) =>
      (await import('@/lib/entry/cli/login')).logout(url ?? options.url),
    )

  program
    .command('token')
    .description('make a service token, and its entry for the settings, offline')
    .argument('<name>', 'what history calls it')
    .option('--group <group...>', 'the groups that give it teams and roles')
    .option('--expires <when>', 'in hours or days (12h, 90d), a date (2030-01-31), or never', '90d')
    .option('--json', 'print {token, entry} as JSON')
    .action(async (name: string, options) => (await import('@/lib/entry/cli/token')).token(name, options))

  program
    .command('unseal')
    .description("write a backup's connectors with their secrets in clear, for plain Kafka Connect, offline")
    .argument('<backup>', 'the backup file')
    .option('--config <file>', 'the settings file, of which only "keys" is read (default: the keys in PATCHBAY_KEY)')
    .option('--out <dir>', 'a new or empty folder, for one file per connector (default: JSON on standard output)')
    .action(async (file: string, options) => (await import('@/lib/entry/cli/unseal')).unseal(file, options))
}
