import { ACCOUNTS } from './accounts'

const STYLE = `
:root { color-scheme: light dark; --page: #fafafa; --card: #fff; --line: #e4e4e7; --text: #18181b; --muted: #62626b }
@media (prefers-color-scheme: dark) {
  :root { --page: #09090b; --card: #141417; --line: #2a2a30; --text: #f4f4f5; --muted: #a1a1aa }
}
* { box-sizing: border-box; margin: 0 }
body { min-height: 100vh; display: grid; place-items: center; padding: 24px; background: var(--page);
  color: var(--text); font: 14px/1.45 system-ui, sans-serif }
main { width: 100%; max-width: 440px }
h1 { font-size: 22px; letter-spacing: -0.02em }
p { margin: 6px 0 20px; color: var(--muted) }
form { display: grid; gap: 8px }
button { display: grid; grid-template-columns: 1fr auto; gap: 2px 12px; padding: 12px 16px; text-align: left;
  font: inherit; color: inherit; background: var(--card); border: 1px solid var(--line); border-radius: 10px; cursor: pointer }
button:hover { border-color: var(--muted) }
button:focus-visible { outline: 2px solid #6366f1; outline-offset: 1px }
button b { font-weight: 600 }
button code { font: 12px/20px ui-monospace, monospace; color: var(--muted) }
button span { grid-column: 1 / -1; color: var(--muted) }
`

const escape = (text: string): string => text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`)

const page = (title: string, intro: string, body = ''): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${STYLE}</style>
<main><h1>${title}</h1><p>${escape(intro)}</p>${body}</main>
</html>`

export function signInPage(): string {
  const buttons = Object.entries(ACCOUNTS).map(
    ([name, { groups, about }]) =>
      `<button name="account" value="${name}" aria-label="${name}" aria-describedby="about-${name}">` +
      `<b>${name}</b><code>${groups.join(', ') || 'no groups'}</code><span id="about-${name}">${about}</span></button>`,
  )
  return page(
    'Choose an account',
    "This is the demo's OpenID Connect provider, in the place of your company's. It asks for no password.",
    `<form method="post">${buttons.join('')}</form>`,
  )
}

export const errorPage = (cause: string): string =>
  page('Sign-in failed', `${cause}. Go back to Patchbay and sign in again.`)
