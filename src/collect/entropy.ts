export interface Entropy {
  /** From 0 up to, but not including, 1, with 53 random bits. */
  uniform(): number;
  /** A whole number from 0 up to, but not including, n, each equally likely. */
  below(n: number): number;
}

const BUFFERED_WORDS = 4096;

/** The only entropy fit for real people's data: whoever can replay the noise can remove it. */
export function secureEntropy(): Entropy {
  const words = new Uint32Array(BUFFERED_WORDS);
  let used = words.length;
  return wordEntropy(() => {
    if (used === words.length) {
      crypto.getRandomValues(words);
      used = 0;
    }
    return words[used++];
  });
}

const WORDS = 2 ** 32;

/** Entropy from a source of uniform 32-bit words. */
export function wordEntropy(nextWord: () => number): Entropy {
  return {
    uniform: () => ((nextWord() >>> 5) * 2 ** 26 + (nextWord() >>> 6)) / 2 ** 53,
    below(n) {
      if (!Number.isInteger(n) || n < 1 || n > WORDS) throw new RangeError(`cannot draw a number below ${n}`);
      // Words past the last whole multiple of n would favour the small remainders.
      const limit = WORDS - (WORDS % n);
      let word = nextWord();
      while (word >= limit) word = nextWord();
      return word % n;
    },
  };
}
