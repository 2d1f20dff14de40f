interface Entry {
  text: string
  /** Its index in the lists of entries and masks. */
  position: number
  owners: Set<number>
}

/** Masks stay small integers, which an array holds unboxed. */
const BITS = 30

/** One bit for each run of `length` characters. A text can hold a word only if it has all of the word's bits. */
function maskOf(text: string, length: 1 | 2): number {
  let mask = 0
  for (let at = 0; at + length <= text.length; at++) {
    const second = length === 2 ? text.charCodeAt(at + 1) * 7 : 0
    mask |= 1 << ((text.charCodeAt(at) + second) % BITS)
  }
  return mask
}

/**
 * Finds who has a word anywhere within one of their texts. Configs repeat each other, so a text is kept and searched
 * once however many have it, and most are ruled out by their masks without being read. Owners are small integers.
 */
export class TextIndex {
  private readonly byText = new Map<string, Entry>()
  private readonly owned: Entry[][] = []
  private readonly entries: Entry[] = []
  private readonly letters: number[] = []
  private readonly pairs: number[] = []

  /** Replaces the owner's texts. */
  set(owner: number, texts: readonly string[]): void {
    const entries = new Set(texts.map((text) => this.byText.get(text) ?? this.add(text)))
    for (const entry of entries) entry.owners.add(owner)
    for (const entry of this.owned[owner] ?? []) {
      if (!entries.has(entry)) entry.owners.delete(owner)
      if (entry.owners.size === 0) this.drop(entry)
    }
    this.owned[owner] = [...entries]
  }

  /** Tells whether an owner has all the words, as of this call. */
  search(words: readonly string[]): (owner: number) => boolean {
    const { entries, letters, pairs } = this
    const found = new Uint32Array(this.owned.length)
    for (const [earlier, word] of words.entries()) {
      const [ownLetters, ownPairs] = [maskOf(word, 1), maskOf(word, 2)]
      let anyLeft = false
      for (let at = 0; at < entries.length; at++) {
        if ((letters[at]! & ownLetters) !== ownLetters || (pairs[at]! & ownPairs) !== ownPairs) continue
        const { text, owners } = entries[at]!
        if (!text.includes(word)) continue
        for (const owner of owners) {
          if (found[owner] !== earlier) continue
          found[owner] = earlier + 1
          anyLeft = true
        }
      }
      if (!anyLeft) break
    }
    return (owner) => found[owner] === words.length
  }

  private add(text: string): Entry {
    const entry = { text, position: this.entries.length, owners: new Set<number>() }
    this.byText.set(text, entry)
    this.entries.push(entry)
    this.letters.push(maskOf(text, 1))
    this.pairs.push(maskOf(text, 2))
    return entry
  }

  /** The last entry moves into the gap. */
  private drop({ text, position }: Entry): void {
    this.byText.delete(text)
    this.entries.at(-1)!.position = position
    for (const list of [this.entries, this.letters, this.pairs]) {
      list[position] = list.at(-1)!
      list.pop()
    }
  }
}
