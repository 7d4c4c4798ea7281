import { isNumeric, type Lexeme } from "../lexer";
import { createWordSet } from "../vocabulary";
import { isOh, parseBelowHundred, parseTwoDigits } from "./numeral";
import { createPhrase, getAdjacentText, getLexemeText, getSameSentenceText, matchWords, type Phrase } from "./phrase";
import { parseUnit } from "./units";

interface ClockTime {
  hour: number;
  minute: number;
  next: number;
  /** Whether it is a time even with no "am" or "pm" after it. */
  certain: boolean;
}

const CUES = createWordSet("at by until till around from before after");
const PARTS_OF_DAY = Object.entries({
  "in the morning": "am",
  "in the afternoon": "pm",
  "in the evening": "pm",
  "at night": "pm",
  noon: "pm",
  midnight: "am",
});

export function parseTimePhrase(words: Lexeme[], index: number): Phrase | null {
  const text = getLexemeText(words, index);
  if (/^(?:noon|midday|midnight)$/.test(text)) {
    return createTimePhrase(words, index, { hour: 12, minute: 0, next: index + 1 }, text === "midnight" ? "am" : "pm");
  }
  const clock = parseRelativeClock(words, index) ?? parseWrittenClock(words, index) ?? parseSpokenClock(words, index);
  if (!clock || clock.hour > 24 || clock.minute > 59) return null;
  const afterOClock =
    matchWords(words, clock.next, "o'clock") ??
    matchWords(words, clock.next, "oclock") ??
    matchWords(words, clock.next, "o clock");
  const next = afterOClock ?? clock.next;
  const meridiem = parseMeridiem(words, next);
  if (meridiem && clock.hour <= 12)
    return createTimePhrase(words, index, { ...clock, next: meridiem.next }, meridiem.name);
  return clock.certain || afterOClock ? createTimePhrase(words, index, { ...clock, next }) : null;
}

function createTimePhrase(
  words: Lexeme[],
  index: number,
  { hour, minute, next }: Omit<ClockTime, "certain">,
  meridiem?: string,
) {
  const minutes = String(minute).padStart(2, "0");
  const buildTokens = (hours: number, ...ending: string[]) => [String(hours), ...(minute ? [minutes] : []), ...ending];
  const ending = meridiem ? [meridiem] : [];
  const alternatives = minute || hour > 12 ? [[...`${hour}${minutes}`, ...ending]] : [];
  if (meridiem === "pm" && hour < 12) alternatives.push(buildTokens(hour + 12));
  const isPadded = /^(?:0|oh$|zero$)/.test(getLexemeText(words, index));
  if (isPadded) alternatives.push([...`0${hour}${minutes}`]);
  // "09:30" is on the 24-hour clock, and so in the morning; "9:30" may be either.
  const knownMeridiem = meridiem ?? (hour > 12 && hour < 24 ? "pm" : isPadded ? "am" : undefined);
  const displayHour = knownMeridiem ? hour % 12 || 12 : hour;
  if (knownMeridiem && !meridiem) alternatives.push(buildTokens(displayHour, knownMeridiem));
  const value = `${displayHour}:${minutes}${knownMeridiem ? ` ${knownMeridiem}` : ""}`;
  return createPhrase(words, index, next, buildTokens(hour, ...ending), {
    entity: { kind: "time", value },
    alternatives,
  });
}

function parseMeridiem(words: Lexeme[], index: number): { name: string; next: number } | null {
  const text = getAdjacentText(words, index);
  if (text === "am" || text === "pm") return { name: text, next: index + 1 };
  if (/^[ap]$/.test(text) && getLexemeText(words, index + 1) === "m") return { name: `${text}m`, next: index + 2 };
  for (const [phrase, name] of PARTS_OF_DAY) {
    const next = matchWords(words, index, phrase);
    if (next) return { name, next };
  }
  return null;
}

function parseSmallNumber(words: Lexeme[], index: number): { value: number; next: number } | null {
  if (/^\d\d?$/.test(getLexemeText(words, index)))
    return { value: Number(getLexemeText(words, index)), next: index + 1 };
  const spoken = parseBelowHundred(words, index);
  return spoken?.ordinal ? null : spoken;
}

/** "9:30", and "9.30" or "930" before an "am". */
function parseWrittenClock(words: Lexeme[], index: number): ClockTime | null {
  const text = getLexemeText(words, index);
  if (/^\d\d?$/.test(text) && words[index + 1]?.gap === ":" && /^\d\d$/.test(getLexemeText(words, index + 1))) {
    const noSeconds = words[index + 2]?.gap === ":" && getLexemeText(words, index + 2) === "00";
    return {
      hour: Number(text),
      minute: Number(getLexemeText(words, index + 1)),
      next: index + (noSeconds ? 3 : 2),
      certain: true,
    };
  }
  const [, hour, minute] = /^(\d\d?)\.?(\d\d)$/.exec(text) ?? [];
  return hour ? { hour: Number(hour), minute: Number(minute), next: index + 1, certain: false } : null;
}

/** "Nine", "nine thirty", "nine oh five". */
function parseSpokenClock(words: Lexeme[], index: number): ClockTime | null {
  const hour = parseSmallNumber(words, index);
  if (!hour) return null;
  const minutes = getAdjacentText(words, hour.next) ? parseTwoDigits(words, hour.next) : null;
  const isRange = /^\d/.test(getLexemeText(words, index)) && words[hour.next]?.gap === "-";
  if (!minutes || isRange) return { hour: hour.value, minute: 0, next: hour.next, certain: false };
  const following = getSameSentenceText(words, minutes.next);
  const continuesAsNumber =
    following !== "" && (isNumeric(words[minutes.next]) || isOh(following) || parseUnit(words, minutes.next));
  const certain =
    CUES.has(getLexemeText(words, index - 1)) && hour.value >= 1 && hour.value <= 12 && !continuesAsNumber;
  return { hour: hour.value, minute: Number(minutes.numericText), next: minutes.next, certain };
}

/** "Half past nine", "a quarter to five", "ten minutes after two". */
function parseRelativeClock(words: Lexeme[], index: number): ClockTime | null {
  const from =
    getLexemeText(words, index) === "a" && getAdjacentText(words, index + 1) === "quarter" ? index + 1 : index;
  const named = /^(?:half|quarter)$/.test(getLexemeText(words, from));
  const offset = named
    ? { value: getLexemeText(words, from) === "half" ? 30 : 15, next: from + 1 }
    : parseSmallNumber(words, index);
  if (!offset || offset.value > 30) return null;
  const linkIndex = matchWords(words, offset.next, "minutes") ?? offset.next;
  const link = getAdjacentText(words, linkIndex);
  const hour = link ? parseSmallNumber(words, linkIndex + 1) : null;
  if (!hour || hour.value < 1 || hour.value > 12 || parseUnit(words, hour.next)) return null;
  if (link === "past" || (link === "after" && offset.value % 5 === 0)) {
    return { hour: hour.value, minute: offset.value, next: hour.next, certain: true };
  }
  // "Five to ten" is a range, but "twenty to ten" cannot be.
  const isBefore = named ? offset.value === 15 : linkIndex > offset.next || offset.value === 20 || offset.value === 25;
  if (!isBefore || !/^(?:to|till|til)$/.test(link)) return null;
  return { hour: hour.value - 1 || 12, minute: 60 - offset.value, next: hour.next, certain: true };
}
