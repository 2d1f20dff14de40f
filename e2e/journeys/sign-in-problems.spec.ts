import { startEntra } from '@/e2e/support/entra'
import { expect, test } from '@/e2e/support/fixtures'
import { logLines } from '@/e2e/support/log-lines'

const PAYMENTS = '6f1c2a9e-0b7d-4c55-9a41-3d2e8f5b7c10'
const email = 'kim@example.com'

test('with a stand-in for Entra ID, the screen and the log say why a sign-in fails or gives no rights', async ({
  deploy,
  page,
}) => {
  const patchbay = await deploy({ start: false })
  const entra = await startEntra(patchbay.url)
  try {
    await patchbay.configure((s) => {
      Object.assign(s.auth, { oidc: entra.oidc, admins: [email] })
      s.teams.payments.groups = [PAYMENTS]
    })
    await patchbay.start({ only: 'web' })
    const main = page.getByRole('main')
    const me = async () => (await page.request.get(`${patchbay.url}/api/v1/me`)).json()
    const lacking = () => logLines(patchbay, 'a person signed in, and may lack rights')
    const lastFailure = () => logLines(patchbay, 'a sign-in failed').at(-1)
    async function signIn(outcome) {
      entra.answerWith(outcome)
      await page.goto('about:blank')
      await page.context().clearCookies()
      await page.goto(`${patchbay.url}/sign-in/start?next=/registry`)
    }

    await test.step('a group, and an address whose domain is verified, give rights', async () => {
      await signIn({ claims: { email, xms_edov: true, groups: [PAYMENTS] } })
      expect(await me()).toMatchObject({ name: email, roles: ['admin'], teams: ['payments'] })
      await expect(main).not.toContainText('You may lack rights')
      expect(lacking()).toEqual([])
    })

    await test.step('an unverified address gives none', async () => {
      await signIn({ claims: { email, preferred_username: 'eve@example.com', groups: [PAYMENTS] } })
      expect(await me()).toMatchObject({ name: 'eve@example.com', roles: [], teams: ['payments'] })
      await expect(main).toContainText(/does not say that it is verified.*xms_edov/)
      await expect
        .poll(lacking)
        .toMatchObject([
          { userName: 'eve@example.com', problem: 'unverified-email', cure: expect.stringContaining('xms_edov') },
        ])
    })

    await test.step('groups that were left out give none', async () => {
      const _claim_sources = { src1: { endpoint: `${entra.oidc.issuer}/getMemberObjects` } }
      await signIn({ claims: { email: 'lee@example.com', _claim_names: { groups: 'src1' }, _claim_sources } })
      expect(await me()).toMatchObject({ roles: [], teams: [] })
      await expect(main).toContainText(/left the groups out.*assigned to the application/)
      await expect.poll(() => lacking().at(-1)).toMatchObject({ problem: 'too-many-groups' })
    })

    await test.step('the authorization endpoint refuses', async () => {
      const refusal = { error: 'invalid_client', error_description: "AADSTS650053: There is no scope 'groups'." }
      await signIn(refusal)
      await expect(main).toContainText('refuses a scope')
      await expect.poll(lastFailure).toMatchObject({ step: 'authorization', ...refusal })
      await signIn({ error: 'access_denied', error_description: 'Not assigned.' })
      await expect(main).toContainText('did not let you in')
    })

    await test.step('a callback belongs to another sign-in, or to none', async () => {
      const query = new URLSearchParams({ code: 'made-up-code', state: 'other', iss: entra.oidc.issuer })
      for (const cookies of ['of the last sign-in', 'none']) {
        await page.goto(`${patchbay.url}/api/auth/callback/oidc?${query}`)
        await expect(main, `with the cookies: ${cookies}`).toContainText('took too long, or was started in another tab')
        await page.context().clearCookies()
      }
    })

    await test.step('the token endpoint refuses the secret, and the doctor finds that too', async () => {
      await entra.replaceSecret()
      await signIn({ claims: { email } })
      await expect(main).toContainText('does not accept Patchbay’s client id or secret')
      await expect
        .poll(lastFailure)
        .toMatchObject({ step: 'token', error: 'invalid_client', error_description: 'client authentication failed' })
      expect(await patchbay.cli('doctor')).toMatchObject({
        code: 1,
        stdout: expect.stringMatching(/DANGER +Identity provider: It refuses the client id or secret/),
      })
      for (const secret of [entra.oidc.clientSecret, 'made-up-code']) expect(patchbay.logs()).not.toContain(secret)
    })
  } finally {
    await entra.close()
  }
})
