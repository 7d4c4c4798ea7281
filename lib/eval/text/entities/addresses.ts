import { MAX_ADDRESS_PART_TOKENS } from "../parameters";
import { isSentenceBoundary } from "../phrases/phrase";
import { COMMON_WORDS, createWordSet } from "../vocabulary";
import type { EntityCandidate, WrittenToken } from "./candidate";

const SIGNS = new Map(Object.entries({ dot: ".", at: "@", underscore: "_", dash: "-", hyphen: "-", plus: "+" }));
const TOP_LEVEL_DOMAINS = createWordSet("com org net edu gov io co uk ca au de fr in us me ai app dev info biz");

/** Emails and websites, from their spoken form. The lexer has put written ones into that form too. */
export function findAddresses(tokens: WrittenToken[]): EntityCandidate[] {
  const candidates: EntityCandidate[] = [];
  const getText = (index: number) => tokens[index]?.text ?? "";
  for (let index = 1; index < tokens.length; index++) {
    if (
      getText(index) !== "dot" ||
      !(TOP_LEVEL_DOMAINS.has(getText(index + 1)) || tokens[index]?.raw === ".") ||
      getText(index + 2) === "dot"
    )
      continue;
    const domainFrom = findAddressPartStart(tokens, index);
    const hasMailbox = getText(domainFrom - 1) === "at" && domainFrom > 1 && !isOrdinaryWord(tokens, domainFrom - 2);
    const from = hasMailbox ? findAddressPartStart(tokens, domainFrom - 1) : domainFrom;
    // The dot in "sam.lee@" does not precede a top-level domain.
    if (getText(index + 2) === "at" && !hasMailbox) continue;
    const value = tokens
      .slice(from, index + 2)
      .map(({ text }) => SIGNS.get(text) ?? text)
      .join("");
    candidates.push({ from, to: index + 2, kind: hasMailbox ? "email" : "website", value });
  }
  return candidates.sort((a, b) => b.to - b.from - (a.to - a.from));
}

/** Whether the token before "at" is prose and not a mailbox, as the "us" in "visit us at example dot com" is. */
function isOrdinaryWord(tokens: WrittenToken[], index: number): boolean {
  return (
    tokens[index + 1]?.raw !== "@" &&
    /^(?:us|me|online|it|them|is|are|website|site|look|available)$/.test(tokens[index]?.text ?? "")
  );
}

/** The start index of the mailbox or domain that ends at `end`. Spelled letters, digits and signs join its words. */
function findAddressPartStart(tokens: WrittenToken[], end: number): number {
  const isWritten = /^[.@]$/.test(tokens[end]?.raw ?? "");
  let from = end - 1;
  for (; from > Math.max(0, end - MAX_ADDRESS_PART_TOKENS); from--) {
    const { text = "", gap = "" } = tokens[from] ?? {};
    const before = tokens[from - 1]?.text ?? "";
    if (before === "at" || isSentenceBoundary(gap)) break;
    const joins = isWritten ? gap === "" : SIGNS.has(text) || before.length === 1 || !COMMON_WORDS.has(before);
    if (!joins) break;
  }
  return from;
}
