'use client'

import { useState, type ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Button, LinkButton } from '@/components/ui/button'
import { callApi } from '@/components/ui/call-api'
import { CopyButton } from '@/components/ui/copy-button'
import { Textarea } from '@/components/ui/input'
import { Card } from '@/components/ui/panel'
import { accessRoutes } from '@/lib/contract/routes/access'
import { Logo } from './logo'

interface LoginRequest {
  challenge: string
  /** Without one, the code is shown for pasting. */
  port?: number
}

const command = <code className="font-mono text-[13px] whitespace-nowrap">patchbay login</code>

export function CliLoginCard({ name, request }: { name: string; request?: LoginRequest }): ReactNode {
  return (
    <main className="grid min-h-dvh place-items-center p-4">
      <div className="w-full max-w-md min-w-0 pb-16">
        <Card className="p-8">
          <Logo className="mx-auto size-11" />
          <h1 className="mt-5 text-center text-xl font-semibold tracking-tight">Log in the command line</h1>
          {request ? (
            <Confirmation name={name} {...request} />
          ) : (
            <Alert tone="danger" title="This link is incomplete" className="mt-6">
              Run {command} again, and open the whole address that it prints.
            </Alert>
          )}
        </Card>
      </div>
    </main>
  )
}

function Confirmation({ name, challenge, port }: LoginRequest & { name: string }): ReactNode {
  const [busy, setBusy] = useState(false)
  const [failure, setFailure] = useState<string>()
  const [code, setCode] = useState<string>()

  // A navigation by script, since the content security policy lets no form lead to another origin.
  const tellTerminal = (answer: Record<string, string>): void =>
    location.replace(`http://127.0.0.1:${port}/callback?${new URLSearchParams({ challenge, ...answer })}`)

  async function confirm(): Promise<void> {
    setBusy(true)
    const result = await callApi(accessRoutes.issueLoginCode, { body: { challenge } })
    if (result.ok && port) return tellTerminal(result.data)
    if (result.ok) setCode(result.data.code)
    else setFailure(result.problem.detail)
    setBusy(false)
  }

  if (code) {
    return (
      <>
        <div className="mt-6 flex items-center justify-between gap-3">
          <label htmlFor="code" className="font-medium">
            Paste this code into your terminal
          </label>
          <CopyButton label="Copy" text={code} />
        </div>
        <Textarea
          id="code"
          readOnly
          autoFocus
          rows={5}
          value={code}
          onFocus={(event) => event.target.select()}
          className="mt-3 resize-none font-mono text-xs break-all"
        />
        <Alert tone="warning" className="mt-4">
          Give it to nobody: whoever started this login could act as you. It lasts five minutes.
        </Alert>
      </>
    )
  }
  return (
    <>
      <p className="mt-1.5 text-center text-muted">
        It will act as <strong className="font-medium wrap-anywhere text-fg">{name}</strong>, with your teams and roles,
        for eight hours from when you signed in.
      </p>
      <Alert className="mt-6">Go on only if you have just run {command} yourself.</Alert>
      {failure && (
        <Alert tone="danger" className="mt-3">
          {failure}
        </Alert>
      )}
      <div className="mt-6 grid grid-cols-2 gap-3">
        {port ? (
          <Button size="lg" disabled={busy} onClick={() => tellTerminal({ error: 'access_denied' })}>
            Cancel
          </Button>
        ) : (
          <LinkButton size="lg" href="/registry">
            Cancel
          </LinkButton>
        )}
        <Button variant="primary" size="lg" loading={busy} onClick={confirm}>
          Log in
        </Button>
      </div>
    </>
  )
}
