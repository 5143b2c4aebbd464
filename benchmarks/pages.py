"""Weigh and time the built site in Chromium, as a slow phone sees it.

Usage: python benchmarks/pages.py [_build/html]
"""

import gzip
import sys
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from shrinkage_book.outputs.paper.browser import ADVICE, find_chromium

# Lighthouse's mobile profile: 150 ms round trips, 1.6 Mbit/s, a processor four times slower.
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 2e5, "uploadThroughput": 9e4}
SLOWDOWN = 4
RUNS = 5
QUERIES = ["라소는", "능형", "연성문턱", "교차 검증", "soft threshold", "표준화와 절편", "없는낱말"]
QUESTIONS = [
    "변수를 고른 뒤에 검정해도 되나요?",
    "특잇값이 작은 방향은 왜 많이 줄어드나요",
    "좌표하걍",
]

SIZES = """() => [...performance.getEntriesByType("navigation"),
    ...performance.getEntriesByType("resource")].map(e => [e.name, e.encodedBodySize])"""
FIRST_PAINT = """() => new Promise(done => new PerformanceObserver(list => {
    const [paint] = list.getEntriesByName("first-contentful-paint");
    if (paint) done(paint.startTime);
}).observe({type: "paint", buffered: true}))"""
FIRST_SEARCH = """() => new Promise(done => {
    const [start, list] = [performance.now(), document.querySelector(".search ol")];
    new MutationObserver(() => list.offsetHeight && done(performance.now() - start))
        .observe(list, {childList: true});
    document.querySelector(".search input").value = "라소";
    document.querySelector(".open-search").click();
})"""
# Each query is typed letter by letter. Asking for the list's height makes the browser lay it out.
KEYSTROKES = """async queries => {
    const [input, list] = document.querySelectorAll(".search input, .search ol");
    const times = [];
    for (const query of queries)
        for (let typed = 1; typed <= query.length; typed++) {
            await new Promise(done => setTimeout(done, 100));
            const start = performance.now();
            input.value = query.slice(0, typed);
            input.dispatchEvent(new Event("input"));
            await null;
            list.offsetHeight;
            times.push(performance.now() - start);
        }
    return times;
}"""


@cache
def compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=6)


class GzipHandler(SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(compressed(path))

    def log_message(self, *arguments: object) -> None:
        pass


def first_visit(browser: Browser, url: str, *, throttled: bool) -> Page:
    page = browser.new_page(viewport={"width": 360, "height": 740}, is_mobile=True)
    if throttled:
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", NETWORK)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.goto(url)
    page.evaluate("document.fonts.ready")
    return page


def weigh(browser: Browser, url: str) -> tuple[float, float]:
    """Kilobytes of the page with every fold opened, and of its fonts alone."""
    with first_visit(browser, url, throttled=False) as page:
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        page.evaluate("document.body.offsetHeight, document.fonts.ready")
        sizes = dict(page.evaluate(SIZES))
    fonts = sum(size for name, size in sizes.items() if "/fonts/" in name)
    return sum(sizes.values()) / 1000, fonts / 1000


def time_search(page: Page) -> list[float]:
    """The first search; then the median and slowest keystroke of keywords, and of questions."""
    times = [page.evaluate(FIRST_SEARCH)]
    for queries in (QUERIES, QUESTIONS):
        keystrokes = page.evaluate(KEYSTROKES, queries)
        times += [median(keystrokes), max(keystrokes)]
    return times


def time_visit(browser: Browser, url: str) -> tuple[float, ...]:
    with first_visit(browser, url, throttled=True) as page:
        return (
            page.evaluate(FIRST_PAINT),
            page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart"),
            *time_search(page),
        )


def main(site: Path) -> None:
    chromium = find_chromium() or sys.exit(ADVICE)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(GzipHandler, directory=str(site)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    urls = {
        page.stem: f"http://127.0.0.1:{server.server_port}/book/{page.name}"
        for page in site.glob("book/*.html")
    }
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        weights = {name: weigh(browser, url) for name, url in urls.items()}
        heaviest = max(weights, key=weights.__getitem__)
        runs = [time_visit(browser, urls[heaviest]) for _ in range(RUNS)]
    paint, loaded, first_search, *keystrokes = map(median, zip(*runs, strict=True))
    total, fonts = weights[heaviest]
    index = len(compressed(site / "_static" / "search-index.js")) / 1000
    rows = {
        f"Heaviest page (`{heaviest}`), gzipped": f"{total:.0f} KB, of which fonts {fonts:.0f} KB",
        "Median page, gzipped": f"{median(total for total, _ in weights.values()):.0f} KB",
        "First contentful paint of the heaviest page": f"{paint / 1000:.2f} s",
        "The same page fully loaded": f"{loaded / 1000:.2f} s",
        "Search index, gzipped": f"{index:.0f} KB",
        "First search, with loading the index": f"{first_search / 1000:.2f} s",
        "A keystroke in a keyword": "{:.0f} ms, at most {:.0f} ms".format(*keystrokes[:2]),
        "A keystroke in a question": "{:.0f} ms, at most {:.0f} ms".format(*keystrokes[2:]),
    }
    print("| Measure | Result |\n|---|---|")
    for measure, result in rows.items():
        print(f"| {measure} | {result} |")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "_build/html").resolve())
