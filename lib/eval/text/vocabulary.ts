/** Lists are sets and maps, never objects, since a caller may well say "constructor". */
export function createWordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Maps each spelling in a group such as "okay ok okey" to the group's first. Commas separate the groups. */
export function createSpellingMap(groups: string): ReadonlyMap<string, string> {
  return new Map(
    groups.split(",").flatMap((group) => {
      const [canonical = "", ...others] = createWordSet(group);
      return [canonical, ...others].map((spelling) => [spelling, canonical] as const);
    }),
  );
}

function enumerateWords(words: string, first: number, step = 1): [string, number][] {
  return [...createWordSet(words)].map((word, index) => [word, first + index * step]);
}

export const CARDINALS = new Map([
  ...enumerateWords("zero one two three four five six seven eight nine ten eleven twelve", 0),
  ...enumerateWords("thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 13),
  ...enumerateWords("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
  ["nought", 0],
  ["niner", 9],
  ["fourty", 40],
]);

export const ORDINALS = new Map([
  ...enumerateWords("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth", 1),
  ...enumerateWords("thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth", 13),
  ...enumerateWords("twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth", 20, 10),
]);

export const REPEATS = new Map([...enumerateWords("double triple quadruple", 2), ["treble", 3]]);

export const DETERMINERS = createWordSet("a an the this that my your his her our their some any each every no");

export const PRONOUNS = createWordSet("i you he she it we they who that this which there");

/** Common words, which end a name and are not proper nouns when capitalized. */
export const COMMON_WORDS = createWordSet(`
  a about above account actually address after afternoon again ago ahead all almost already alright also always am
  amount an and another any anyone anything anyway appointment are around as ask asked at available away back bad
  balance be because been before being below best better between booked both but by bye call called calling calls came
  can cannot card change changed check code come coming confirm correct could date dear did different do does doing
  done down each either else email even evening ever every everything exactly fine first for found from get give go
  goes going good goodbye got great had has have having he hello help her here hers hey hi him his hold how however i
  id if in incorrect into is it its just know last later left let like listed live living look looking lost made make
  many maam may maybe me mean might mine missing misspelled more morning most much must my name need needed needs never
  new next nice no nope not nothing now number of off office oh okay on once only or order other our out over own
  pardon perfect perhaps phone pin please prescribed press pretty probably put quite ready really recommended regarding
  right said same say says see send sent shall she should since sir so some someone something soon sorry speak speaking
  spell spelled spelling still such sure take tell than thank thanks that the their them then there these they think
  this those though through time to today told too try trying under until up us use very visit wait want wanted wants
  was we welcome well went were what when where whether which while who whose why will with without wondering would
  wrong yeah yep yes yet you your yours zip`);
