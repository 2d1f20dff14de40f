/** Whether this process says that it leads `dev`. One that does not answer in time does not. */
export async function leads({ url }: { url: string }, timeoutMs = 5000) {
  try {
    const response = await fetch(`${url}/metrics`, { signal: AbortSignal.timeout(timeoutMs) })
    return (await response.text()).includes('patchbay_leader{cluster="dev"} 1')
  } catch {
    return false
  }
}
