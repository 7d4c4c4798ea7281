import type { Speaker } from "@/lib/eval/span";

/** The magnitude of a role word that names one side of a call in every setup. */
export const DEFINITE_SCORE = 3;

const assignScore = (score: number, words: string) => words.split(" ").map((word) => [word, score] as const);

/**
 * How strongly a word indicates the agent (positive) or the caller (negative). The weaker words describe a party's
 * role in a program: to a test harness, its simulated caller is the bot and the agent under test is the user.
 */
export const ROLE_WORD_SCORES: ReadonlyMap<string, number> = new Map([
  ...assignScore(-DEFINITE_SCORE, "caller customer client patient member guest tester simulator simulated prospect"),
  ...assignScore(-DEFINITE_SCORE, "cliente paciente llamante appelant anrufer kunde"),
  ...assignScore(-1, "user human usuario utilisateur"),
  ...assignScore(1, "assistant model bot voicebot chatbot ai llm asistente"),
  ...assignScore(2, "agent agente"),
  ...assignScore(DEFINITE_SCORE, "operator receptionist reception representative rep csr clinic office desk support"),
  ...assignScore(DEFINITE_SCORE, "recepcionista operador"),
]);
const QUALIFIERS = ["", "the", "virtual", "voice", "live", "service", "speaker"];

export const SPEAKER_ADVICE = "Name the speakers Caller and Agent, or USER and MODEL.";

/** Labels of lines that nobody spoke. */
export const NON_SPEECH_LABEL = /^(system|developer|tool|function|event)(\b|_)/i;

/** Returns the speaker for a platform's role such as "USER", "Customer 1" or "Ava (agent)". */
export function parseSpeakerRole(label: string | undefined): Speaker | undefined {
  for (const part of label?.normalize("NFKC").toLowerCase().split(/[()]/) ?? []) {
    const words = part.split(/[^\p{L}]+/u).filter((word) => !QUALIFIERS.includes(word));
    const scores = words.map((word) => ROLE_WORD_SCORES.get(word));
    // The last word decides, as in "customer service agent".
    if (scores.length > 0 && scores.every(Boolean)) return getSpeakerForScore(scores.at(-1) ?? 0);
  }
  return undefined;
}

export function getSpeakerForScore(score: number): Speaker | undefined {
  if (score === 0) return undefined;
  return score > 0 ? "agent" : "caller";
}

/**
 * Returns a caveat for the `roles` that are no speaker and do not match `knownRoles`. Platforms add roles, so it is no
 * error.
 */
export function getUnknownRoleCaveats(roles: (string | undefined)[], knownRoles = NON_SPEECH_LABEL): string[] {
  const unknownRoles = [...new Set(roles)].filter((role = "") => !parseSpeakerRole(role) && !knownRoles.test(role));
  return unknownRoles.length > 0
    ? [`Entries marked ${quoteNames(unknownRoles)} are of an unknown kind, and were left out.`]
    : [];
}

/** Formats the first few labels or keys for a message. */
export function quoteNames(names: (string | undefined)[]): string {
  const quoted = names.slice(0, 8).map((name = "") => `"${name.slice(0, 40)}"`);
  return quoted.join(", ") + (names.length > quoted.length ? ", …" : "");
}
