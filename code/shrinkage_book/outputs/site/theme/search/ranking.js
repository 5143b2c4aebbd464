// Score the passages: BM25, with more for a title, bold type or a caption, the page, a glossary
// link and adjacent ideas.

const KIND = {
  section: 1,
  exercise: 0.75,
  entry: 0.5,
  term: 0.35,
  question: 0.5,
  source: 0.45,
  listing: 0.3,
};
const WEIGHT = {
  // What an idea adds, beside up to 1 for its count.
  title: 1,
  titleAbove: 0.2,
  stressed: 0.3,
  taught: 1.3,
  page: 0.5,
  adjacent: 0.5,
  // What a use, an idea or a passage counts for.
  synonym: 0.7,
  hidden: 0.4,
  verb: 0.7,
  routine: 0.7,
  samePage: 0.95,
};
const USUAL = { passage: 600, page: 5000 }; // characters

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** BM25's worth of a count, from 0 to 1, in a text of this many times the usual size. */
const saturated = (count, size) => count / (count + 1.2 + 2.8 * size);

const isWithin = (passage, section) =>
  passage.parent && (passage.parent === section || isWithin(passage.parent, section));

/** The passages to which a term's definition links. */
function teachersOf(term) {
  return (term.teachers ??= (term.source.taught ?? []).flatMap(([url, anchor]) => {
    const isIt = (other) =>
      other.url === url && (!anchor || other.source.anchors?.includes(anchor));
    return passages.find(isIt) ?? [];
  }));
}

const unused = () => ({ hits: [], count: 0, best: 0, title: 0, stressed: 0, taught: 0 });
const ABSENT = unused();

/** An idea's use in each passage, its count in each page, and how much the idea tells. */
function locate({ hits, term, akin, isVerb }) {
  const [uses, pages] = [new Map(), new Map()];
  const useIn = (passage) => uses.get(passage) ?? uses.set(passage, unused()).get(passage);
  let at = 0;
  let reached = 0;
  for (const hit of hits.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const { start, end, share } = hit;
    if (start < reached) continue;
    reached = end;
    while (passages[at].end <= start) at++;
    const passage = passages[at];
    const use = useIn(passage);
    use.best = Math.max(use.best, share);
    if (start >= passage.hidden) use.count += WEIGHT.hidden * share;
    else if (start >= passage.stressed) use.stressed = Math.max(use.stressed, share);
    if (start >= passage.stressed) continue;
    use.count += share;
    use.hits.push(hit);
    pages.set(passage.top, (pages.get(passage.top) ?? 0) + share);
    if (start < passage.body)
      use.title = Math.max(use.title, share * (0.7 + (0.3 * (end - start)) / passage.title.length));
    // A definition also describes the passage that it links to.
    else if (passage.kind === "term")
      for (const teacher of teachersOf(passage)) useIn(teacher).count += share;
  }
  const [entry, sureness] = term ? [term, 1] : [akin, 0.5];
  for (const teacher of entry ? teachersOf(entry) : []) {
    for (const passage of passages)
      if (passage.top === teacher.top && isWithin(passage, teacher) && passage.source.lines)
        useIn(passage).taught ||= 0.6 * sureness;
    useIn(teacher).taught = sureness;
  }
  // A rare word stays telling although it has a common synonym.
  const spread = sum([...uses.values()].map(({ best }) => best ** 3));
  const rarity = Math.log(1 + passages.length / (spread + 4)) * (isVerb ? WEIGHT.verb : 1);
  return { rarity, uses, pages, in: (passage) => uses.get(passage) ?? ABSENT };
}

/** A passage's score for each idea apart, scaled by the share of the query that it holds. */
function weigh(passage, ideas, whole) {
  const size = (passage.stressed - passage.body) / USUAL.passage;
  let total = 0;
  let held = 0;
  for (const idea of ideas) {
    const { count, title, stressed, taught } = idea.in(passage);
    const page = saturated(
      (idea.pages.get(passage.top) ?? 0) / 4,
      passage.top.pageSize / USUAL.page,
    );
    let above = idea.in(passage.top).title;
    for (let section = passage.parent; section; section = section.parent)
      above = Math.max(above, idea.in(section).title);
    total +=
      idea.rarity *
      (saturated(count, size) +
        WEIGHT.title * title +
        WEIGHT.stressed * stressed +
        WEIGHT.titleAbove * above +
        WEIGHT.page * page +
        WEIGHT.taught * taught * (count ? 1 : 0.4));
    // A word that stands only in code, in a longer word or elsewhere on the page is partly there.
    held += idea.rarity * (taught || above ? 1 : Math.min(1, Math.max(count / 0.7, page * 0.7)));
  }
  // A heading that many chapters have, such as 정리, marks no lesson of its own.
  const isRoutine = headings.get(passage.title) > 3;
  const factor = (held / whole) ** 0.7 * KIND[passage.kind] * (isRoutine ? WEIGHT.routine : 1);
  return { passage, factor, score: total * factor };
}

/** What a passage gains when the ideas follow one another. */
function closeness(passage, ideas) {
  const pairs = ideas.slice(1).map((idea, i) => {
    const before = ideas[i].in(passage).hits;
    const follows = ({ start }) => before.some(({ end }) => start >= end && start - end <= 4);
    return idea.in(passage).hits.some(follows) ? Math.min(idea.rarity, ideas[i].rarity) : 0;
  });
  return WEIGHT.adjacent * sum(pairs);
}

/** What a passage gains by giving the kind of answer that is asked for: 까닭 for 왜. */
function suitability({ start, body, stressed }, tone) {
  const count = (from, to) => TEXT.slice(from, to).match(tone)?.length ?? 0;
  const inBody = saturated(count(body, stressed) / 2, (stressed - body) / USUAL.passage);
  return Math.min(1, count(start, body)) + inBody;
}

/** The passages that hold the ideas, best first. Only the likeliest are read closely. */
function ranked(ideas, tones) {
  const byScore = (a, b) => b.score - a.score;
  const whole = sum(ideas.map(({ rarity }) => rarity));
  const candidates = new Set(ideas.flatMap(({ uses }) => [...uses.keys()]));
  const likeliest = [...candidates]
    .map((passage) => weigh(passage, ideas, whole))
    .sort(byScore)
    .slice(0, 30);
  for (const one of likeliest) {
    const suits = sum(tones.map((tone) => suitability(one.passage, tone)));
    one.score += one.factor * (closeness(one.passage, ideas) + suits);
  }
  // Each further passage of one page is less likely to be the one.
  const shown = new Map();
  for (const one of likeliest.sort(byScore)) {
    const share = shown.get(one.passage.top) ?? 1;
    one.score *= share;
    shown.set(one.passage.top, share * WEIGHT.samePage);
  }
  return likeliest
    .sort(byScore)
    .filter(({ score }) => score > likeliest[0].score / 8)
    .map(({ passage }) => passage);
}
