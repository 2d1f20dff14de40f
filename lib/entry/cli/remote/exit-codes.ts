/** Of the commands that call the REST API. docs/cli.md explains them. */
export const EXIT = { done: 0, differs: 1, failed: 2, review: 3, notLive: 4, unknown: 5 } as const
export type ExitCode = (typeof EXIT)[keyof typeof EXIT]
