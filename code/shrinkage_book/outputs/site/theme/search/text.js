// The book as one string, and where a word occurs in it. Korean glues particles to words and
// spaces its compounds freely, so the text is never cut into words.

// A passage is its title from `start`, its lines from `body`, the stressed words of those lines
// once more from `stressed`, and from `hidden` to `end` the words that may not be quoted.
const passages = [];
const pieces = [];
let length = 0;
const append = (piece) => (pieces.push(piece), (length += piece.length + 1));
const headings = new Map(); // how many passages have each title
for (const page of index) {
  const first = passages.length;
  let parent;
  for (const source of page.passages) {
    const { kind, title = "", lines = "", spellings = [], level } = source;
    const unquoted = [source.unquoted, ...spellings].join(" ");
    const passage = { url: page.url, source, kind, title, level, start: length };
    passage.body = append(title);
    passage.stressed = append(lines);
    passage.hidden = append(source.stressed ?? "");
    passage.end = append(unquoted);
    while (parent?.level >= level) parent = parent.parent;
    passage.parent = parent;
    passages.push(passage);
    passage.top = passages[first];
    passage.top.pageSize = passage.end - passage.top.start;
    if (level) parent = passage;
    headings.set(title, (headings.get(title) ?? 0) + 1);
  }
}
const TEXT = pieces.concat("").join("\n");

/** Where the line that holds an offset starts, and where the next one does. */
const lineAt = (offset) => TEXT.lastIndexOf("\n", offset) + 1;
const nextLine = (offset) => TEXT.indexOf("\n", offset) + 1;

const squeeze = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_()\x01-\x04-]/g, "");
const isLatin = (character) =>
  (character >= "a" && character <= "z") || (character >= "A" && character <= "Z");
const isDigit = (character) => character >= "0" && character <= "9";

/** The syllables from an offset to the end of their word. */
function tailAt(offset) {
  let end = offset;
  while (isHangul(TEXT[end])) end++;
  return TEXT.slice(offset, end);
}

/** Whether a match is the word itself: 따라 소개 does not hold 라소, nor distance ISTA. */
function standsAlone(word, start, end, form) {
  const before = TEXT[start - 1];
  const isSpaced = /[ _-]/.test(word);
  if (isHangul(word[0]) && isHangul(before) && isSpaced) return false;
  if (isLatin(word[0]) && isLatin(before)) return false;
  if (isDigit(word[0]) && (isDigit(before) || /[.\x01\x02]/.test(before))) return false;
  const last = word.at(-1);
  if (isDigit(last)) return !/^\.?\d/.test(TEXT.substr(end, 2));
  if (isLatin(last)) {
    if (!isLatin(TEXT[end])) return true;
    const mayBeBegun = form === "noun" && !isSpaced;
    return word.length > 3 && (mayBeBegun || /^(e?[sd]|ing)\b/.test(TEXT.substr(end, 4)));
  }
  if (!isHangul(last)) return true;
  if (isSpaced && word.length === 3) return false; // 이 해 is not 이해
  if (form === "verb") return AFTER_VERB.test(tailAt(end));
  if (word.length === 1) return AFTER_NOUN.test(tailAt(end));
  return !isSpaced || followsLongNoun(tailAt(end));
}

const known = new Map();

/** A pattern for a word, however the book spaces it. */
function patternOf(word, form) {
  const letters = [...word].map((c) => c.replace(/[\\^$.*+?()[\]{}|]/, "\\$&"));
  // Looking behind is slow, so it waits until the first letter has matched.
  if (isHangul(word[0]) && (form !== "noun" || word.length < 2)) letters[0] += "(?<![가-힣].)";
  return letters.join("[ _\x02-]?");
}

/**
 * Each {start, end, share} of any of the words, whose form is a "verb", a "noun" or a "name".
 * Only a noun may end a compound or begin an English word:
 * 교차검증 holds 검증, but 버리지 does not hold the name 리지.
 */
function occurrences(words, form = "noun") {
  const longestFirst = [...new Set(words)].filter(Boolean).sort((a, b) => b.length - a.length);
  const key = `${form} ${longestFirst}`;
  if (longestFirst.length && !known.has(key)) {
    const pattern = new RegExp(longestFirst.map((word) => patternOf(word, form)).join("|"), "gi");
    const found = [];
    for (let match = pattern.exec(TEXT); match; match = pattern.exec(TEXT)) {
      const start = match.index;
      const end = pattern.lastIndex;
      const endsCompound = isHangul(TEXT[start]) && isHangul(TEXT[start - 1]);
      if (standsAlone(match[0], start, end, form))
        found.push({ start, end, share: endsCompound ? 0.4 : 1 });
      else pattern.lastIndex = start + 1;
    }
    known.set(key, found);
  }
  return known.get(key) ?? [];
}
