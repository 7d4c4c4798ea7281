import { LANGUAGE_MENU } from "../signal/announcements";
import { SPEAKERS } from "../span";
import { normalizeText } from "../text/normalize";
import { type AlignedLine, countMatchedWords, getLineKey } from "../timeline/lines";
import { getLanguageName, getPrimaryLanguage } from "./language";
import {
  CONFIRMED_LINE_MATCH_FRACTION,
  MIN_LANGUAGE_ID_WORDS,
  MIN_LANGUAGE_MARGIN_SCORE,
  NON_LATIN_LETTER_WEIGHT_RATIO,
  PREVAILING_LANGUAGE_FRACTION,
} from "./parameters";

/** The scripts that live recognizers may output by mistake, by ISO 15924 code. */
const SCRIPTS =
  "Latn Cyrl Grek Arab Hebr Deva Beng Guru Gujr Taml Telu Knda Mlym Sinh Thai Laoo Khmr Mymr Geor Armn Ethi Hang Hira Kana Hani"
    .split(" ")
    .map((code) => ({ code, letters: new RegExp(`\\p{Script=${code}}`, "gu") }));

/** Writing systems that are made of other scripts. */
const COMPOUND: Record<string, string[]> = {
  Hans: ["Hani"],
  Hant: ["Hani"],
  Jpan: ["Hani", "Hira", "Kana"],
  Kore: ["Hang", "Hani"],
};

/** The language or script name of each line that is not in `language`, by line key. */
export async function findForeignLines(lines: AlignedLine[], language: string): Promise<Record<string, string>> {
  const expectedScripts = listLanguageScripts(language);
  const foreignLines: Record<string, string> = {};
  for (const line of lines.filter(
    (candidate) => !isConfirmedByRecognizer(candidate) && !isLanguageMenuLine(candidate),
  )) {
    const script = detectScript(line.text);
    // Any language may be written with some Latin, so Latin text is judged by its words.
    const isOtherScript =
      script && script !== "Latn" && expectedScripts.length > 0 && !expectedScripts.includes(script);
    const name = isOtherScript
      ? `${new Intl.DisplayNames("en", { type: "script" }).of(script)} script`
      : await detectOtherLanguage(line.text, getPrimaryLanguage(language));
    if (name) foreignLines[getLineKey(line)] = name;
  }
  return foreignLines;
}

/** The foreign language of nearly all of a log, or null. It is then the call's language and not a fault. */
export function findPrevailingLanguage(lines: AlignedLine[], foreign: Record<string, string>): string | null {
  const sentences = lines.filter(
    (line) => foreign[getLineKey(line)] || line.text.split(/\s+/).length > MIN_LANGUAGE_ID_WORDS,
  );
  const names = sentences.flatMap((line) => foreign[getLineKey(line)] ?? []);
  const prevails = SPEAKERS.every((ch) => {
    const speakerLines = sentences.filter((line) => line.ch === ch);
    return (
      speakerLines.filter((line) => foreign[getLineKey(line)]).length >=
      PREVAILING_LANGUAGE_FRACTION * speakerLines.length
    );
  });
  const countName = (name: string) => names.filter((other) => other === name).length;
  return prevails && names.length > 1
    ? ([...new Set(names)].sort((a, b) => countName(b) - countName(a))[0] ?? null)
    : null;
}

/** Whether recognition in the call's language matched more than `CONFIRMED_LINE_MATCH_FRACTION` of the line. */
function isConfirmedByRecognizer(line: AlignedLine): boolean {
  return countMatchedWords(line) > CONFIRMED_LINE_MATCH_FRACTION * (line.comparison?.reference.tokens.length ?? 0);
}

function isLanguageMenuLine({ ch, text }: AlignedLine): boolean {
  return ch === "agent" && LANGUAGE_MENU.test(text);
}

function listLanguageScripts(language: string): string[] {
  const code = getPrimaryLanguage(language);
  const script = /^[a-z]{2,3}$/.test(code) ? new Intl.Locale(code).maximize().script : undefined;
  return script ? (COMPOUND[script] ?? [script]) : [];
}

/** The script with the highest letter count, weighted by `NON_LATIN_LETTER_WEIGHT_RATIO`. */
function detectScript(text: string): string | undefined {
  const counts = SCRIPTS.map(({ code, letters }) => ({
    code,
    count: (text.match(letters)?.length ?? 0) * (code === "Latn" ? 1 : NON_LATIN_LETTER_WEIGHT_RATIO),
  }));
  return counts.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count)[0]?.code;
}

async function detectOtherLanguage(text: string, language: string): Promise<string | null> {
  const prose = removeEntities(text);
  if (new Set(prose.toLowerCase().match(/\p{L}{2,}/gu)).size < MIN_LANGUAGE_ID_WORDS) return null;
  // Its tables take a quarter of a second to load, and most calls never need them.
  const { eld } = await import("eld/extrasmall");
  if (!Object.values(eld.info().Languages).includes(language)) return null;
  const detection = eld.detect(prose);
  const scores = detection.getScores();
  const margin = (scores[detection.language] ?? 0) - (scores[language] ?? 0);
  return detection.isReliable() && margin >= MIN_LANGUAGE_MARGIN_SCORE ? getLanguageName(detection.language) : null;
}

/** Names and addresses are often from another language than the sentence that holds them. */
function removeEntities(text: string): string {
  const { entities } = normalizeText(text);
  return entities.reduceRight((rest, { start, end }) => `${rest.slice(0, start)} ${rest.slice(end)}`, text);
}
