// The search box, and the page that a result leads to. The index loads when the box first opens.
"use strict";

{
  const dialog = document.querySelector("dialog.search");
  const input = dialog.querySelector("input");
  const status = dialog.querySelector("[role=status]");
  const list = dialog.querySelector("ol");
  const PAUSE = 700; // milliseconds. Sooner, and a half-typed syllable would be "not found".
  const SCREENFUL = 7; // results. Drawing takes longer than finding, so the others come later.
  const SCRIPTS = new Map(Object.entries({ "\x01": "sup", "\x02": "sub" }));
  let loading, search, pause;

  /** A line of the index from `from` to `to`, with its marks, superscripts and subscripts. */
  function typeset({ text, marks = [] }, from = 0, to = text.length) {
    const open = [new DocumentFragment()];
    const scripts = [...text.matchAll(/[\x01-\x03]/g)].flatMap(({ index }) => [index, index + 1]);
    const inside = [...scripts, ...marks.flat()].filter((cut) => from < cut && cut < to);
    for (const cut of new Set([...inside.sort((a, b) => a - b), to])) {
      const run = text.slice(from, cut).replaceAll("\x04", " ");
      const isMarked = marks.some(([start, end]) => start <= from && from < end);
      if (SCRIPTS.has(run)) open.push(open.at(-1).appendChild(element(SCRIPTS.get(run))));
      else if (run === "\x03") open.length > 1 && open.pop();
      else open.at(-1).append(isMarked ? element("mark", {}, run) : run);
      from = cut;
    }
    return open[0];
  }

  /** The words around a line's first mark. A formula has no space in it, so none is cut. */
  function excerpt(line) {
    const { text, marks } = line;
    const first = marks[0]?.[0] ?? 0;
    const from = first > 30 ? text.lastIndexOf(" ", first - 20) + 1 : 0;
    const to = `${text} `.indexOf(" ", Math.min(Math.max(from + 100, first), text.length));
    return [from ? "… " : "", typeset(line, from, to), to < text.length ? " …" : ""];
  }

  function result({ url, anchor, page, title, match, quoted }) {
    const href = new URL(url, SITE_ROOT);
    const words = new Set(match.marks.map((range) => match.text.slice(...range)));
    for (const word of words) href.searchParams.append("find", word);
    href.hash = anchor;
    const lines = [
      element("b", {}, typeset({ text: title || page })),
      element("span", {}, typeset({ text: title && page })),
      element("small", {}, ...excerpt(quoted)),
    ];
    return element("li", {}, element("a", { href }, ...lines));
  }

  function show(found, message) {
    list.replaceChildren(...found.slice(0, SCREENFUL).map(result));
    pause = setTimeout(() => list.append(...found.slice(SCREENFUL).map(result)), 50);
    status.textContent = message;
  }

  async function update() {
    if (!loading) status.textContent = "불러오는 중입니다.";
    try {
      await (loading ??= Promise.all(["search-index.js", "search.js"].map(loadScript)));
    } catch {
      loading = undefined;
      return show([], "검색 자료를 불러오지 못했습니다. 연결을 확인해 주세요.");
    }
    clearTimeout(pause);
    if (!search) {
      search = searchIn(SEARCH_INDEX);
      // A browser compiles code and patterns on first use: get that done between keys,
      // by a query that takes every path.
      setTimeout(search, 50, `${document.title}에서 왜 골라주는 프록시멀 사과 lassoes`);
    }
    const found = search(input.value);
    if (found.length) show(found, `잘 맞는 순서로 ${found.length}곳을 찾았습니다.`);
    else if (!input.value.trim()) show([], "");
    else pause = setTimeout(show, PAUSE, [], "찾은 곳이 없습니다. 다른 낱말로 찾아 보세요.");
  }

  function open() {
    update(); // first, so that the index is on its way while the box is drawn
    dialog.showModal();
    input.select();
  }

  document.querySelector(".open-search").addEventListener("click", open);
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.closest("input, textarea, dialog")) return;
    event.preventDefault();
    open();
  });
  input.addEventListener("input", update);
  dialog.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const stops = [input, ...list.querySelectorAll("a")];
    const at = stops.indexOf(event.target);
    if (event.key === "Escape") dialog.close();
    else if (event.key === "ArrowDown" || (event.key === "Enter" && at === 0))
      stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else return;
    event.preventDefault();
  });
  dialog.addEventListener("click", (event) => {
    const box = dialog.getBoundingClientRect();
    const beside =
      event.clientX < box.left ||
      event.clientX > box.right ||
      event.clientY < box.top ||
      event.clientY > box.bottom;
    if (event.target.closest("a") || (event.target === dialog && beside)) dialog.close();
  });
}

{
  // A result names its passage in the anchor, and the words that matched as ?find=.
  const words = takeFromAddress("find").filter(Boolean);

  function matchingLine(passage) {
    const LINES = "article :is(h1, h2, h3, h4, h5, h6, p, dt, caption, tr):not(details *)";
    return [...document.querySelectorAll(LINES)].find(
      (line) =>
        (line === passage ||
          passage.compareDocumentPosition(line) & Node.DOCUMENT_POSITION_FOLLOWING) &&
        words.every((word) => line.textContent.replace(/\s+/g, " ").includes(word)),
    );
  }

  function mark(line) {
    const escaped = words.map((word) =>
      word.replace(/[^\p{L}\p{N} _-]/gu, ".").replaceAll(" ", "\\s+"),
    );
    const pattern = new RegExp(`(${escaped.sort((a, b) => b.length - a.length).join("|")})`);
    const [walker, texts] = [document.createTreeWalker(line, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter(({ data }) => pattern.test(data))) {
      const pieces = text.data.split(pattern);
      if (text.parentElement.closest("math")) text.parentElement.classList.add("found");
      else
        text.replaceWith(...pieces.map((piece, i) => (i % 2 ? element("mark", {}, piece) : piece)));
    }
  }

  /** Move the anchor's own landing place, since WebKit returns to it while the page settles. */
  function landOn(line, passage) {
    const distance = line.getBoundingClientRect().top - passage.getBoundingClientRect().top;
    if (distance < innerHeight / 2) return; // the heading stays in view
    passage.style.scrollMarginTop = `${innerHeight / 4 - distance}px`;
    passage.scrollIntoView();
    addEventListener("click", () => (passage.style.scrollMarginTop = ""), { once: true });
  }

  if (words.length)
    addEventListener("load", async () => {
      await document.fonts.ready;
      const anchor = document.getElementById(decodeURIComponent(location.hash.slice(1)));
      const passage = anchor ?? document.querySelector("article");
      const line = matchingLine(passage);
      if (!line) return;
      mark(line);
      landOn(line, passage);
    });
}
