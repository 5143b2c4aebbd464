// What the search knows of Korean and English. A subject's own words come from the glossary.

const listed = (words) => words.trim().split(/\s+/);
const groups = (words) => words.split("|").map(listed);
const anyOf = (words) => `(?:${listed(words).join("|")})`;

const PARTICLE = anyOf(`은 는 이 가 을 를 의 에 와 과 도 만 들 뿐 요 으?로서? 이?나 이?랑
  이?란 이?라는 이?라고? 이?라?면 에서 에게 보다 처럼 부터 까지 마다 끼리 하고 한테 밖에 만큼 씩 보단 에선 엔 으?론
  인 일 임 인가 인지 인데 입니다 입니까 이다 이고 이며 이에요 예요 이?야 이?죠 이므로`);
const PARTICLES = `${PARTICLE}{0,4}`; // with no limit, a long run of them would take for ever
const ENDING = `[었았였겠]?(?:${anyOf(`다 다면 다는 다고 고 지 게 기 는 은 을 음 던 도록 자 죠 냐 니 나
  으?면 으?면서 으?며 으?니까 으?므로 으?려면 으?려고 으?세요 습?니다 습?니까 [는은]?[가데지] 을?까
  [어아여]?[서야도] [어아여] 네 요 더니 던데 거나 거든 잖아 길래 든지 려는 을?수록 는?다[고는던]`)}${PARTICLES})?`;
const AFTER_VERB = new RegExp(`^${ENDING}$`);
const AFTER_NOUN = new RegExp(`^${PARTICLES}$`);

/** A noun of two syllables or more may also take a suffix (하강법), or become a verb (수렴합니다). */
function followsLongNoun(tail) {
  const [taken, verb] = tail.match(
    /^[법식항값적성형학론화용별량시셋치개번]?적?([하한할함합해했되된될됨됩돼됐]|시[키켜킨킬])?/,
  );
  return AFTER_NOUN.test(tail) || (verb ? AFTER_VERB : AFTER_NOUN).test(tail.slice(taken.length));
}

const ASKING = new RegExp(
  `^(?:${anyOf("왜 뭐 뭘 뭔 뭡 무엇 무슨 어째 어떻 어떡 어떤 어떨 어때 어케 어느 어디 언제(?!나) 얼마 몇")}|${anyOf(`
  누구 누가 이유 까닭 방법 법 뜻 의미 개념 정의 사용법 경우 때 것 거 건 건가 건지 건데 걸까 게 걸 수 좀
  이 그 저 이거 그거 이런 그런 안 못 잘 꼭 딱 대해 대한 관해 관한 그리고 그러면 그럼 및 또는 정말 혹시
  너무 아주 엄청 되게 많이 충분히 자세히 간단히 그냥 도대체 계속 자꾸 굳이 오히려 과연 아예 다 더 가장 제일
  개 중 등 내 제 나 우리 보고 보면 상황 관점 정도
  a an the of in on to for and or is are do does can i it my with by what why how when which where
  should use mean means meaning give get make need about from this that`)}${PARTICLES}$)`,
);
const ASKING_VERB =
  /^(?:[하한할함합해했되된될됨됩돼됐있싶않]|(?:알려|설명해)[줘주]?|모르|괜찮|헷갈[리려])/;
const VAGUE_NOUN = new RegExp(
  `^${anyOf("필요 가능 존재 적용 처리 설명 사용 관련 궁금 이해 원리 직관 해결책? 대처 적당 적절 발생 종류")}`,
);

/** Whether a word asks, and says nothing of what is asked about. */
function isAsking(word) {
  if (/^하나(?!요)|^해[는가를의]?$/.test(word)) return false;
  if (ASKING.test(word)) return !THESAURUS.has(word); // 제로 is not 제 and 로
  if (VAGUE_NOUN.test(word)) return followsLongNoun(word.replace(VAGUE_NOUN, ""));
  return ASKING_VERB.test(word) && AFTER_VERB.test(withoutHelper(word).replace(ASKING_VERB, ""));
}

/** 맞춰주기, 날려버리나, 써야돼: without the second verb, which adds nothing to look for. */
function withoutHelper(word) {
  const [, verb, ending] =
    word.match(
      /^(.+?)(?:야[하한할함해되된될됨돼]|[주줘준줄줌보봐본볼봄내낸낼놓지져진짐졌]|버[리려린릴림])(.*)/,
    ) ?? [];
  return verb && /[ᅡᅥᅧᅪᅯᅢ]$/.test(verb.normalize("NFD")) && AFTER_VERB.test(ending) ? verb : word;
}

/** Words that ask for a kind of answer, and that such an answer uses too. */
const TONES = `왜 어째서 이유 까닭 때문 | 언제(?!나) 경우 때(?!문) 상황 | 안(?![가-힣]) 못 않 없
  | 어느 어떤 뭘 중에 | 뜻 정의 의미 개념 무엇 뭐 뭔 | 얼마나 | 너무 | 잘(?![가-힣])`
  .split("|")
  .map((words) => new RegExp(`(?<![가-힣])${anyOf(words)}`, "g"));

const isHangul = (character) => character >= "가" && character <= "힣";

// A syllable is an initial, a vowel and an optional final, each a code point once decomposed.
const [N, L, M, B, S, SS] = "\u11ab\u11af\u11b7\u11b8\u11ba\u11bb";
const CONTRACTED = { ᅳ: "ᅥ", ᅵ: "ᅧ", ᅮ: "ᅯ", ᅩ: "ᅪ", ᅬ: "ᅫ" };

/** The stems that change before a vowel: 낫다 gives 나은, 쉽다 gives 쉬운. */
const IRREGULAR = groups(
  "낫 나으 | 짓 지으 | 쉽 쉬우 | 어렵 어려우 | 가깝 가까우 | 매끄럽 매끄러우 | 부드럽 부드러우 | 무겁 무거우 | 가볍 가벼우 | 묻 물으 | 걷 걸으",
);

/** The ways in which a verb's forms start: 고르 gives 고른, 고릅, 골라; 만들 gives 만드, 만듭. */
function conjugations(stem) {
  const jamo = stem.normalize("NFD");
  const changed = IRREGULAR.find((pair) => pair[0] === stem)?.[1];
  if (changed) return [stem, ...conjugations(changed)];
  const open = jamo.endsWith(L) ? jamo.slice(0, -1) : jamo;
  if (open.at(-1) > "\u11a7") return [stem];
  const [head, vowel] = [open.slice(0, -1), open.at(-1)];
  const isBright = /[ᅡᅩ][^ᅡ-ᅵ]+ᅳ$/.test(open); // 나쁘 gives 나빠, but 크 gives 커
  const joined = head + (stem.endsWith("하") ? "ᅢ" : isBright ? "ᅡ" : (CONTRACTED[vowel] ?? vowel));
  const forms = [open, ...[N, L, M, B].map((final) => open + final), joined, joined + SS];
  if (/.르$/.test(stem)) forms.push(...[..."라러"].map((end) => open.slice(0, -2) + L + end));
  return forms.map((form) => form.normalize("NFC"));
}

/** The stems that a verb's form may come from, were it regular, one of the above or short of its ㄹ. */
function verbStems(form) {
  const open = form.normalize("NFD").replace(new RegExp(`[${N}${L}${M}${B}${SS}]$`), "");
  const vowels = Object.keys(CONTRACTED).filter((vowel) => CONTRACTED[vowel] === open.at(-1));
  const stems = [open, ...vowels.map((vowel) => open.slice(0, -1) + vowel)];
  const rare = [
    open.replace(/(?<=[ᅡᅩ][^ᅡ-ᅵ]+)ᅡ$/, "ᅳ"),
    open.replace(/\u1112\u1162$/, "하"),
    open.replace(/\u11af\u1105[ᅡᅥ]$/, "르"),
  ];
  const all = [form, ...stems, ...rare, open + L].map((stem) => stem.normalize("NFC"));
  return [...new Set(all)].filter((stem) => isHangul(stem.at(-1)));
}

/** What an English word shares with its kin: penal, of penalty and penalized. */
const englishRoot = (word) =>
  word
    .replace(/(?<=.{4})(?:i[sz])?(?:ation|i?ty|ion|ing|ed|ly|ies|e?s|[ety])$/, "")
    .replace(/(.)\1$/, "$1");

/** 고유값 and 고윳값: few people write the ㅅ that the standard asks for. */
function withAndWithoutS(word) {
  const bare = word.normalize("NFD").replace(new RegExp(`${S}(?=\u1100\u1161\u11b9)`), "");
  const full = bare.replace(/(?<=[\u1161-\u1175])(?=\u1100\u1161\u11b9)/, S);
  return [...new Set([bare, full])].map((form) => form.normalize("NFC"));
}
