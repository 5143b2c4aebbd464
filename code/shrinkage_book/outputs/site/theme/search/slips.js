// What a word that the book lacks may have stood for.

const KEYS = new Map(
  [
    [0x1100, "r R s e E f a q Q t T d w W c z x v g"],
    [0x1161, "k o i O j p u P h hk ho hl y n nj np nl b m ml l"],
    [0x11a8, "r R rt s sw sg e f fr fa fq ft fx fv fg a q qt t T d w c z x v g"],
  ].flatMap(([first, keys]) => listed(keys).map((key, i) => [String.fromCharCode(first + i), key])),
);

/** What is pressed for a word on a Korean keyboard, and comes out if it is left in English. */
const keystrokes = (word) =>
  word
    .normalize("NFD")
    .replace(/[\u1100-\u11ff]/g, (jamo) => KEYS.get(jamo) ?? jamo)
    .toLowerCase();

// How consonants are heard, in the order in which the rules apply.
const HEARD = [
  ["^[aeiouwᄋ]", "A"], // 로지스틱 is not elastic
  ["r(?![aeiouy])", ""],
  ["[cs]h|th|ti(?=o)|[cg](?=[eiy])|[zjᄉᄊᄌᄎ]", "s"],
  ["ph|[fᄑᆸ]", "p"],
  ["[vᄇ]", "b"],
  ["x", "ks"],
  ["ng\\b|[ᄂᆫᆼ]", "n"],
  ["[cqᄏᆨ]", "k"],
  ["ᄀ", "g"],
  ["[ᄐᆺ]", "t"],
  ["ᄃ", "d"],
  ["[rᄅᆯ]", "l"],
  ["[ᄆᆷ]", "m"],
  ["ᄒ", "h"],
  ["[^Apbtdkgslmnh\n]", ""],
  ["(.)\\1+", "$1"],
].map(([written, heard]) => [new RegExp(written, "gm"), heard]);

/** A word's consonants, alike in English and in Hangul: proximal and 프록시멀 are both plksml. */
const sound = (word) => HEARD.reduce((text, rule) => text.replace(...rule), word.normalize("NFD"));

/** How many keys were added, dropped, changed or swapped; Infinity if more than `limit`. */
function slips(a, b, limit) {
  if (Math.abs(a.length - b.length) > limit) return Infinity;
  if (!limit) return a === b ? 0 : Infinity;
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const [row, above] = [[i], rows[i - 1]];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] !== b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
    if (row.every((count) => count > limit)) return Infinity;
    rows.push(row);
  }
  return rows[a.length][b.length] > limit ? Infinity : rows[a.length][b.length];
}

let everydaySyllables;

/** Whether a word has a loose jamo, or a syllable outside the 2,350 of KS X 1001. */
function isGibberish(word) {
  const byte = (_, i) => (i % 2 ? 0xa1 + ((i >> 1) % 94) : 0xb0 + Math.floor(i / 188));
  everydaySyllables ??= new TextDecoder("euc-kr").decode(new Uint8Array(2 * 2350).map(byte));
  return [...word].some((c) => (isHangul(c) ? !everydaySyllables.includes(c) : /[ᄀ-ᇿ]/.test(c)));
}

/** The book's nouns that differ from this word in one syllable, or that start as it does. */
function lookalikes(word) {
  const all = (pattern) => [...new Set(TEXT.match(new RegExp(pattern, "gi")))].map(squeeze);
  const withBlank = (_, i) => `${word.slice(0, i)}[가-힣]${word.slice(i + 1)}`;
  if (/^[a-z]{6,}$/.test(word)) return all(`\\b${word[0]}[a-zà-ž_]{4,}`);
  if (!/^[가-힣]{3,}$/.test(word)) return [];
  const isNoun = (other) =>
    other.length > 3 ||
    isInflected(occurrences([other]), NOUN_SIGNS) ||
    [...headings.keys()].some((title) => title.split(" ").includes(other));
  return all([...word].map(withBlank).join("|")).filter(isNoun);
}

const withKeys = (word) => [word, keystrokes(word)];
let termKeys;

function terms() {
  if (termKeys) return termKeys;
  const names = [...glossary.keys()];
  const keys = keystrokes(names.join("\n")).split("\n");
  return (termKeys = names.map((name, i) => [name, keys[i]]));
}

/** The nearest of `candidates(stem)` that a slip of the fingers could have turned into the word. */
function nearest(word, candidates) {
  let [best, fewest] = [undefined, Infinity];
  for (const [stem, keys] of nounStems(word).map(withKeys)) {
    if (keys.length < 4) continue;
    const allowed = keys.length >= 10 ? 2 : Number(keys.length > 4 || isHangul(stem[0]));
    for (const [other, its] of candidates(stem)) {
      // Between the two alphabets, only a keyboard left in English.
      const count = slips(keys, its, isHangul(other[0]) === isHangul(stem[0]) ? allowed : 0);
      if (count < fewest) [best, fewest] = [other, count];
    }
  }
  return best;
}

/** The term that someone is in the middle of typing. */
function begun(word) {
  const keys = keystrokes(word);
  return keys.length > 2 ? terms().find(([, its]) => its.startsWith(keys))?.[0] : undefined;
}

let bySound;

/** The English name, in the glossary or a title, that a Hangul word spells out. */
function spelledOut(word, fewestSounds = 3) {
  if (!bySound) {
    const english = [
      ...headings.keys(),
      ...[...glossary.values()].map(({ source }) => source.spellings),
    ];
    const words =
      english
        .join()
        .toLowerCase()
        .match(/[a-z]{4,}/g) ?? [];
    const names = [...words, ...glossary.keys()].filter((name) => isLatin(name[0]));
    const heard = sound(names.join("\n")).split("\n");
    bySound = new Map(names.map((name, i) => [heard[i], name]));
  }
  const stem = nounStems(word).at(-1);
  // A borrowed word nearly always shows it, by ㅋ, ㅌ, ㅍ or the vowel of 스 and 드.
  const isBorrowed =
    /^[가-힣]{3,}$/.test(stem) && /[\u110f-\u1111\u1173]/.test(stem.normalize("NFD"));
  const heard = isBorrowed ? sound(stem) : "";
  return heard.length >= fewestSounds ? bySound.get(heard) : undefined;
}

let byRoot;

/** The English word, in the glossary or the thesaurus, of which this is another form. */
function kinOf(word) {
  if (!isLatin(word[0])) return undefined;
  const english = () =>
    [...THESAURUS.keys(), ...glossary.keys()].filter((name) => isLatin(name[0]));
  byRoot ??= new Map(english().map((name) => [englishRoot(name), name]));
  return byRoot.get(englishRoot(word));
}
