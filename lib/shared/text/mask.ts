/** As long as a US social security number. Phone, account and card numbers are longer. */
const MIN_DIGITS = 9;
const KEPT_DIGITS = 4;

const ONE_DIGIT = "zero|oh|o|nought|one|two|three|four|five|six|seven|eight|nine";
const TEENS = "ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen";
const TENS = "(?:twen|thir|for|fif|six|seven|eigh|nine)ty";
const SPOKEN = `(?:(?:double|triple|treble) )?(?:${TENS}(?:[ -](?!zero|oh?\\b)(?:${ONE_DIGIT}))?|${TEENS}|${ONE_DIGIT}|hundred|thousand)`;
const GROUP = `(?:(?!\\d{1,3},\\d{3}(?![,\\d]))\\d+|\\b${SPOKEN}\\b)`;
const BETWEEN_GROUPS = "(?:[\\s.,()\\u2010-\\u2015-]|\\b(?:uh|um|er|dash|and|then)\\b){1,12}";

/** UUIDs, dates, decimals, amounts and ids. They are matched first, so that no digit run starts inside one. */
const NON_SENSITIVE = [
  "\\b[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}\\b",
  "\\b(?:19|20)\\d\\d-[01]\\d-[0-3]\\d(?![\\d-])(?:[T ]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?)?",
  "(?<![\\d.])\\d{1,6}\\.\\d{5,}(?![\\d.])",
  "(?<![\\d,])\\d{1,3}(?:,\\d{3}){1,3}(?:\\.\\d+)?(?!,?\\d)",
  // An id has letters between its digits; an IBAN or a labeled number has them only as a prefix.
  "\\b(?=[a-z_]{0,64}\\d{1,64}[a-z_]{1,64}\\d)(?![a-z]{2}\\d\\d[a-z]{4}\\d{6})\\w+",
  "\\b[a-z]+_\\d+\\b",
].join("|");

const DIGIT_RUN_PATTERN = new RegExp(`(${NON_SENSITIVE})|${GROUP}(?:${BETWEEN_GROUPS}${GROUP}){0,200}`, "gi");
const DIGIT_TOKEN_PATTERN = new RegExp(`\\d|\\b${SPOKEN}\\b`, "gi");

function countDigits(token: string): number {
  if (/triple|treble|thousand/i.test(token)) return 3;
  return new RegExp(`double|hundred|${TEENS}|${TENS}`, "i").test(token) ? 2 : 1;
}

/** Masks all but the last four digits of card, account and similar numbers, whether written as digits or as words. */
export function maskLongNumbers(text: string): string {
  return text.replace(DIGIT_RUN_PATTERN, (run, nonSensitive?: string) => {
    if (nonSensitive) return run;
    let remainingDigits = (run.match(DIGIT_TOKEN_PATTERN) ?? []).reduce((sum, token) => sum + countDigits(token), 0);
    if (remainingDigits < MIN_DIGITS) return run;
    return run.replace(DIGIT_TOKEN_PATTERN, (token) => {
      const isHidden = remainingDigits > KEPT_DIGITS;
      remainingDigits -= countDigits(token);
      return isHidden ? "•".repeat(countDigits(token)) : token;
    });
  });
}
