import { call, type CallOptions } from './http'

type HeaderMap = Record<string, string>

/** Patchbay's REST API as one caller; without a token, as nobody. */
export function apiClient(url: string, token: string | undefined, cluster: string) {
  const authorization: HeaderMap = token ? { authorization: `Bearer ${token}` } : {}
  const request = (method: string, path: string, { body, headers }: CallOptions = {}) =>
    call(method, url + path, { body, headers: { ...authorization, ...headers } })
  const connectors = `/api/v1/clusters/${cluster}/connectors`
  const path = (name: string) => `${connectors}/${encodeURIComponent(name)}`
  return {
    request,
    path,
    list: (query: Record<string, string> = {}) => request('GET', `${connectors}?${new URLSearchParams(query)}`),
    get: (name: string) => request('GET', path(name)),
    /** The body is `{ config, team?, state?, comment? }`. */
    put: (name: string, body: unknown, headers?: HeaderMap) => request('PUT', path(name), { body, headers }),
    delete: (name: string, headers?: HeaderMap) => request('DELETE', path(name), { headers }),
  }
}

export type Api = ReturnType<typeof apiClient>
