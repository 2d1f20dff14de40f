export const escape = (text: string): string => text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`)

const BASE_STYLE = `
:root { color-scheme: light dark; --page: #fafafa; --card: #fff; --line: #e4e4e7; --text: #18181b; --muted: #62626b }
@media (prefers-color-scheme: dark) {
  :root { --page: #09090b; --card: #141417; --line: #2a2a30; --text: #f4f4f5; --muted: #a1a1aa }
}
* { box-sizing: border-box; margin: 0 }
body { padding: 24px; background: var(--page); color: var(--text); font: 14px/1.45 system-ui, sans-serif }
h1 { font-size: 22px; letter-spacing: -0.02em }
:focus-visible { outline: 2px solid #6366f1; outline-offset: 1px }`

/** A page that the demo serves itself, outside the app. `body` is HTML. */
export const htmlPage = (title: string, style: string, body: string): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${BASE_STYLE}${style}</style>
<main><h1>${title}</h1>${body}</main>
</html>`
