// A query's results: what it names outright, and then the passages that score best.

/** The first of a passage's lines that holds most of the query. */
function bestLine(passage, ideas) {
  const held = new Map([[passage.start, 0]]);
  for (const idea of ideas)
    for (const line of new Set(idea.in(passage).hits.map(({ start }) => lineAt(start))))
      held.set(line, (held.get(line) ?? 0) + idea.rarity);
  return [...held.keys()].sort((a, b) => held.get(b) - held.get(a) || a - b)[0];
}

/** A result. `match` is the line that matched, `quoted` the one to show; marks are [from, to]. */
function result(passage, ideas, { title = passage.title, anchor, line } = {}) {
  const marked = (from) => {
    const to = from < passage.stressed ? nextLine(from) - 1 : from;
    const marks = ideas
      .flatMap((idea) => idea.in(passage).hits.filter(({ start }) => from <= start && start < to))
      .map(({ start, end }) => [start - from, end - from])
      .sort((a, b) => a[0] - b[0]);
    return { text: TEXT.slice(from, to), marks };
  };
  const match = line ?? bestLine(passage, ideas);
  const isTop = passage === passage.top && !anchor;
  return {
    url: passage.url,
    anchor: anchor ?? (isTop ? "" : passage.source.anchors?.[0]),
    page: passage.top.title,
    title: isTop ? "" : title,
    match: marked(match),
    quoted: marked(Math.max(match, passage.body)),
  };
}

const nthLine = (passage, n) => (n ? nextLine(nthLine(passage, n - 1)) : passage.body);

/** What the query asks for by its number: 그림 11, 식 (4), 확인 3-2, or a title such as 심화 4. */
function numbered(query) {
  const [, word, number, rest] =
    squeeze(query.replace(/(?<=\d)[-–](?=\d)/g, "~")).match(/^(\D+?)\.?(\d+(?:[~.]\d+)*)번?(.*)/) ??
    [];
  if (!number || !(AFTER_NOUN.test(rest) || isAsking(rest))) return [];
  const words = [word, ...(THESAURUS.get(word) ?? [])];
  const isNamed = (title) => {
    const [, its, itsNumber] = title.match(/^(\D+?) ?\(?(\d+(?:[-.]\d+)*)/) ?? [];
    return itsNumber === number.replaceAll("~", "-") && words.includes(squeeze(its));
  };
  return passages.flatMap((passage) => [
    ...(isNamed(passage.title) ? [result(passage, [])] : []),
    ...(passage.source.numbered ?? [])
      .filter(([title]) => isNamed(title))
      .map(([title, anchor, at]) =>
        result(passage, [], { title, anchor, line: nthLine(passage, at) }),
      ),
  ]);
}

/** The entry of a function that the query names. `lasso` is a term, but `lasso()` is code. */
function entries(query) {
  const names = (query.match(/[A-Za-z]\w*/g) ?? []).map((name) => name.toLowerCase());
  if (!names.length) return [];
  const isCode = (name) => /[_(]|\w\.\w|함수/.test(query) || (names.length === 1 && !termFor(name));
  return passages.filter(({ kind, title }) => {
    const name = title.toLowerCase();
    return kind === "entry" && names.includes(name) && isCode(name);
  });
}

/** The source that the query cites by its authors and year. */
function sources(query) {
  const words = query.toLowerCase().match(/[a-zà-ž]{2,}|\d{4}/g) ?? [];
  if (words.length < 2 || !/\d{4}/.test(query)) return [];
  const cites = (title) =>
    words.every((word) => /^(and|et|al)$/.test(word) || title.includes(word));
  return passages.filter(({ kind, title }) => kind === "source" && cites(title.toLowerCase()));
}

/** Whether so much of a query is foreign to the book that the rest matches only by chance. */
function isNonsense(ideas, strange) {
  const doubt = sum(strange.map((word) => (isGibberish(word) ? 3 : 1)));
  return sum(ideas.map(({ term }) => (term ? 1 : 0.5))) < doubt;
}

/** The passages that answer a query, best first. */
function rank(query, limit = 20) {
  const { ideas: found, tones, strange } = understand(query);
  const ideas = found.map((idea) => (idea.located ??= locate(idea)));
  const named = [
    ...numbered(query),
    ...[...entries(query), ...sources(query)].map((passage) => result(passage, ideas)),
  ];
  const isNamed = ({ url, anchor }) =>
    named.some((one) => one.url === url && one.anchor === anchor);
  const others =
    !ideas.length || isNonsense(found, strange) ? [] : ranked(ideas, tones).slice(0, limit);
  return [
    ...named,
    ...others.map((passage) => result(passage, ideas)).filter((one) => !isNamed(one)),
  ];
}
