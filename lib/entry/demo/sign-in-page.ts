import { ACCOUNTS } from './accounts'
import { escape, htmlPage } from './html'

const STYLE = `
body { min-height: 100vh; display: grid; place-items: center }
main { width: 100%; max-width: 440px }
p { margin: 6px 0 20px; color: var(--muted) }
form { display: grid; gap: 8px }
button { display: grid; grid-template-columns: 1fr auto; gap: 2px 12px; padding: 12px 16px; text-align: left;
  font: inherit; color: inherit; background: var(--card); border: 1px solid var(--line); border-radius: 10px; cursor: pointer }
button:hover { border-color: var(--muted) }
button b { font-weight: 600 }
button code { font: 12px/20px ui-monospace, monospace; color: var(--muted) }
button span { grid-column: 1 / -1; color: var(--muted) }
`

const page = (title: string, intro: string, body = ''): string =>
  htmlPage(title, STYLE, `<p>${escape(intro)}</p>${body}`)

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
