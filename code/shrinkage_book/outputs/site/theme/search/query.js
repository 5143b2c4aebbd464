// From what was typed to ideas. An idea is one word of the query with every way to write it:
// {hits, term, akin, isVerb}. `term` is its entry in the glossary, and `akin` is a synonym's.

const glossary = new Map(
  passages.flatMap((term) =>
    (term.source.spellings ?? []).map((spelling) => [squeeze(spelling), term]),
  ),
);

const isListed = (word) => glossary.has(word) || THESAURUS.has(word);

/** The word itself, then what is left as particles or English endings come off. */
function nounStems(word) {
  const stems = [word];
  for (let end = word.length - 1; end > 0 && isHangul(word[end]); end--) {
    const isShort = end === 1 && isHangul(word[0]);
    const tail = word.slice(end);
    if (isShort ? AFTER_NOUN.test(tail) : followsLongNoun(tail)) stems.push(word.slice(0, end));
  }
  return [...stems, ...(stems.at(-1).match(/^[a-z]{4,}(?=ing$|ed$|s$)/) ?? [])];
}

/** The glossary's entry for a word, whatever follows it. */
const termFor = (word) =>
  nounStems(word)
    .map((stem) => glossary.get(stem))
    .find(Boolean);

/** The one term that has this word in a longer spelling, if the prose hardly uses the word. */
function termWithWord(word) {
  const hasWord = (name) => name.toLowerCase().split(/[ -]/).includes(word);
  const having = [...glossary].filter(([name]) => name.includes(word)).map(([, term]) => term);
  const terms = new Set(having.filter(({ source }) => source.spellings.some(hasWord)));
  return terms.size === 1 && occurrences([word]).length < 4 ? [...terms][0] : undefined;
}

const isKnownVerb = (stem) => THESAURUS.has(`${stem}-`);
const asVerbs = (stems) => occurrences(stems.flatMap(conjugations), "verb");
const asNouns = (stems) => occurrences(stems.flatMap(withAndWithoutS));

const [NOUN_SIGNS, VERB_SIGNS] = ["은는을를의에", "니습고면기어아게"];

/** Whether the book follows a word with at least two of these syllables. */
function isInflected(hits, signs) {
  const following = new Set(hits.map(({ end }) => TEXT[end]));
  return [...signs].filter((sign) => following.has(sign)).length >= 2;
}

/** One syllable is a stem only if the book inflects it: 겹은 is 겹 and 은, but 사과 is no 사. */
const isStem = (stem, find, signs) =>
  stem.length > 1 || !isHangul(stem) || isInflected(find([stem]), signs);

/** As part of a longer term it is another thing: 중첩 교차검증 is not where 교차검증 is taught. */
function ideaOfTerm(term) {
  const [own, ...others] = term.source.spellings.map(squeeze);
  const longer = [...glossary].filter(([name, other]) => other !== term && name.endsWith(own));
  const taken = new Set(occurrences(longer.map(([name]) => name)).map(({ end }) => end));
  const hits = [...occurrences([own]), ...occurrences(others, "name")];
  return { term, hits: hits.map((hit) => (taken.has(hit.end) ? { ...hit, share: 0.3 } : hit)) };
}

const lookedUp = new Map();

/** The idea of a word that the book has, in some form or by another name. */
function ideaOfWord(word) {
  if (!lookedUp.has(word)) lookedUp.set(word, lookUp(word));
  return lookedUp.get(word);
}

/** The stems of the verbs that a word may be a form of. */
function verbsOf(word, nouns) {
  const readings = [...word]
    .map((_, i) => word.length - i)
    .filter((end) => isHangul(word[end - 1]) && AFTER_VERB.test(word.slice(end)))
    .map((end) =>
      verbStems(word.slice(0, end))
        .filter((stem) => stem !== word && !/^[하할]$/.test(stem))
        .filter((stem) => !nouns.some((noun) => stem === `${noun}이` && noun.length > 1))
        .map((stem) => IRREGULAR.find((pair) => pair[1] === stem)?.[0] ?? stem),
    );
  // A verb that the thesaurus knows settles it: 나아요 is of 낫다, and not of 나다.
  return readings.find((stems) => stems.some(isKnownVerb)) ?? readings.flat();
}

/** The thesaurus's other words for one of these nouns or verbs. */
function synonyms(nouns, verbs) {
  const own = [...nouns, ...verbs.map((stem) => `${stem}-`)];
  return own.flatMap((word) => THESAURUS.get(word) ?? []).filter((word) => !own.includes(word));
}

function synonymHits(words) {
  return [
    ...asNouns(words.filter((word) => !word.endsWith("-"))),
    ...asVerbs(words.flatMap((word) => word.match(/.+(?=-$)/) ?? [])),
  ].map(({ start, end, share }) => ({ start, end, share: WEIGHT.synonym * share }));
}

/** Where the book has a word as a noun: its stem, or the stem with a suffix (고유값, 고윳값). */
function nounHits(word, nouns, stem) {
  if (stem !== word && !isHangul(stem[0])) return occurrences([word, stem], "name");
  if (stem.length === 1) return asNouns([word, stem]);
  return asNouns(
    nouns.filter((noun) => noun === stem || !AFTER_NOUN.test(noun.slice(stem.length))),
  );
}

function lookUp(word) {
  const nouns = nounStems(word);
  const term = termFor(word) ?? nouns.map(termWithWord).find(Boolean);
  if (term) return (term.idea ??= ideaOfTerm(term));
  const isSure = (noun) => noun === word || /^.[은는를]$/.test(word);
  const stem = nouns.findLast((noun) => isSure(noun) || isStem(noun, asNouns, NOUN_SIGNS));
  const byNoun = nounHits(word, nouns, stem);
  const isNoun = stem.length > 1 && isInflected(byNoun, "을를의에");
  const verbs = isNoun ? [] : [word, withoutHelper(word)].flatMap((form) => verbsOf(form, nouns));
  const byVerb = asVerbs(
    verbs.filter((verb) => isKnownVerb(verb) || isStem(verb, asVerbs, VERB_SIGNS)),
  );
  const kin = !THESAURUS.has(stem) && kinOf(stem);
  const others = kin ? [kin, ...synonyms([kin], [])] : synonyms(nouns, verbs);
  const hits = [...byNoun, ...byVerb, ...synonymHits(others)];
  const akin = others.map((other) => glossary.get(other)).find(Boolean);
  const isVerb = byVerb.length > byNoun.length || (!byNoun.length && verbs.some(isKnownVerb));
  return hits.length ? { hits, akin, isVerb } : undefined;
}

/** A compound that the book never writes (라쏘경로), as its parts. */
function ideasOfCompound(word) {
  for (let end = word.length - 2; end >= 2; end--) {
    const [head, rest] = [word.slice(0, end), word.slice(end)];
    if (!isHangul(rest[0]) && !isHangul(head.at(-1))) continue;
    if (!isListed(head) && !occurrences([head], "name").length) continue;
    const second = isAsking(rest) ? [] : [ideaOfWord(rest)];
    if (second.every(Boolean)) return [ideaOfWord(head), ...second];
  }
}

/** The longest start or end of a word that the glossary or the thesaurus has: 행렬, of 항등행렬. */
function knownPart(word) {
  const stem = nounStems(word).at(-1);
  const parts = [...stem].flatMap((_, i) => [stem.slice(i), stem.slice(0, -i)]);
  return parts.find((part) => /^[가-힣]{2,}$/.test(part) && isListed(part));
}

const isStrange = (word) => !isAsking(word) && !ideaOfWord(word);

/** The query's words, with those that together make a term joined, even if one is mistyped. */
function wordsOf(query) {
  // Letters by their ranges, since \p{L} takes longer to compile than a search takes to run.
  const tokens =
    query
      .normalize("NFKC")
      .match(/[안못](?=[돼되된됨])|[\wÀ-ÖØ-öø-\u1fff\u3041-힣]+(?:[-.]\d+)*/g) ?? [];
  const rest = tokens.map(squeeze).filter(Boolean);
  const words = [];
  const asTerm = (count) => {
    const parts = rest.slice(0, count);
    const joined = parts.join("");
    // The last word must belong to the term: 라소 해가 is no form of 라소.
    const isTerm = (stem) => isListed(stem) && stem.length > joined.length - parts.at(-1).length;
    if (nounStems(joined).some(isTerm)) return joined;
    if (count > 2 && count === rest.length && begun(joined)) return begun(joined);
    if (!parts.some(isStrange)) return undefined;
    const mended = nearest(joined, terms) ?? (count > 1 && spelledOut(joined, 5));
    // A stray word beside a whole term is not a slip in it.
    return count === 1 || !parts.includes(mended) ? mended : undefined;
  };
  while (rest.length) {
    let count = Math.min(rest.length, 4);
    let term;
    while (!(term = asTerm(count)) && count > 1) count -= 1;
    words.push(term || rest[0]);
    rest.splice(0, count);
  }
  return words;
}

/** The ideas in one word of a query. Each later guess is less sure than the one before. */
function ideasOf(word, isLast) {
  const plain = withoutHelper(word.replace(/^[비불무안못](?=..)/, ""));
  const known = ideaOfWord(word) ?? (isAsking(plain) ? undefined : ideaOfWord(plain));
  if (known) return [known];
  const meant = nearest(word, (stem) => lookalikes(stem).map(withKeys)) ?? (isLast && begun(word));
  const found = meant ? [ideaOfWord(meant)] : ideasOfCompound(word);
  const guess = () => [spelledOut(word) ?? knownPart(word)].filter(Boolean).map(ideaOfWord);
  return (found ?? guess()).filter(Boolean);
}

/** The ideas of a query, and its words that the book does not have. */
function understand(query) {
  const words = wordsOf(query);
  const said = words.filter((word) => termFor(word) || !isAsking(word));
  const telling = said.length ? said : words.filter((word) => VAGUE_NOUN.test(word));
  const meanings = telling.map((word) => ideasOf(word, word === words.at(-1)));
  return {
    ideas: [...new Set(meanings.flat())],
    tones: TONES.filter((tone) => words.some((word) => word.match(tone))),
    strange: telling.filter((_, i) => !meanings[i].length),
  };
}
