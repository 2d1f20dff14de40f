import {
  personKey,
  SIGN_IN_PREFIX,
  signInKey,
  type Person,
  type SessionCodec,
  type SessionContent,
  type SessionRow,
  type SignIn,
} from '@/lib/adapters/records/sessions'
import { isLostRace, lostRace } from '@/lib/base/problem'
import { oneAtATime } from '@/lib/base/time'
import type { Message, Table, Writer } from '@/prisma-free-state/types'

const STALL_MS = 250
const MAX_TRIES = 25

/** What one write reads and changes. It is committed only if all that it has read is still the same. */
export interface SessionTransaction {
  signIn(id: string): SignIn | undefined
  person(id: string): Person | undefined
  /** Null removes the record. */
  put(key: string, content: SessionContent | null): void
  /** Adds a message for another topic. */
  add(message: Message): void
}

/** The sessions topic in memory, with conditional writes. */
export class SessionTable {
  /** The last attempt to read to the end failed. */
  private behind = false
  private readonly probe = oneAtATime(() => this.readToEnd(STALL_MS))

  constructor(
    readonly rows: Table<SessionRow>,
    private readonly writer: Writer,
    private readonly codec: SessionCodec,
  ) {}

  /** Undefined once it has ended. */
  signIn(id: string): SignIn | undefined {
    const content = this.rows.get(signInKey(id))?.content
    return content?.kind === 'sign-in' && content.endsAt > Date.now() ? content : undefined
  }

  signIns(): [id: string, signIn: SignIn][] {
    return [...this.rows.entries()].flatMap(([key]): [string, SignIn][] => {
      const id = key.slice(SIGN_IN_PREFIX.length)
      const signIn = key.startsWith(SIGN_IN_PREFIX) && this.signIn(id)
      return signIn ? [[id, signIn]] : []
    })
  }

  person(id: string): Person | undefined {
    const content = this.rows.get(personKey(id))?.content
    return content?.kind === 'person' ? content : undefined
  }

  /** Resolves to whether the end was reached in time. */
  async readToEnd(timeoutMs: number): Promise<boolean> {
    this.behind = await this.rows.readToEnd({ timeoutMs }).then(
      () => false,
      () => true,
    )
    return !this.behind
  }

  /** Takes in what other replicas have written. While Kafka is away, memory has to do, and nobody waits. */
  async catchUp(): Promise<void> {
    if (this.behind) void this.probe()
    else await this.readToEnd(STALL_MS)
  }

  /** Runs `decide` against the end of the topic, and again whenever its write loses a race. */
  async update<Result>(decide: (tx: SessionTransaction) => Result): Promise<Result> {
    // A dead writer may have left a transaction open. Taking the fence aborts it.
    if (!(await this.readToEnd(STALL_MS))) await this.writer.write({ locks: [], check: () => undefined, messages: [] })
    for (let tries = 1; ; tries++) {
      const read = new Map<string, string | undefined>()
      const changes = new Map<string, SessionContent | null>()
      const others: Message[] = []
      const note = (key: string): void => void read.set(key, this.rows.get(key)?.sealed)
      const result = decide({
        signIn: (id) => (note(signInKey(id)), this.signIn(id)),
        person: (id) => (note(personKey(id)), this.person(id)),
        put: (key, content) => (note(key), void changes.set(key, content)),
        add: (message) => void others.push(message),
      })
      if (changes.size === 0) return result
      try {
        await this.writer.write({
          locks: [...read.keys()],
          check: () => {
            if ([...read].some(([key, sealed]) => this.rows.get(key)?.sealed !== sealed))
              throw lostRace('The session is being changed too often. Try again.')
          },
          messages: [...[...changes].map(([key, content]) => this.codec.encode(key, content)), ...others],
        })
        return result
      } catch (error) {
        if (!isLostRace(error) || tries === MAX_TRIES) throw error
      }
    }
  }
}

/** Records what is now known of someone, if it is news. */
export function notePerson(tx: SessionTransaction, id: string, groups: string[], endedBy?: Person['endedBy']): void {
  const known = tx.person(id)
  if (known && known.endedBy === endedBy && JSON.stringify(known.groups) === JSON.stringify(groups)) return
  tx.put(personKey(id), { kind: 'person', groups, endedBy })
}
