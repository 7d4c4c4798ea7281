import { QUESTION_SMOOTHING_COUNT, QUESTION_WEIGHT_LOG_ODDS } from "./parameters";

/** A phrase that one party of a service call says far more often than the other. */
interface RoleCue {
  pattern: RegExp;
  /** Log-odds that its speaker is the agent. Negative for a caller's phrase. */
  weight: number;
}

const createCue = (weight: number, source: string): RoleCue => ({
  weight,
  pattern: new RegExp(String.raw`\b(?:${source})\b`, "g"),
});

const DETAIL =
  "(?:full |first |last |account |phone |order |member |policy |confirmation |email |billing )*(?:name|date of birth|number|address|email|zip code|id)";

// Matched against lower-case text with no accents or punctuation. The weights are priors, not fitted values.
const ROLE_CUES: RoleCue[] = [
  createCue(3, "(?:may|might|will|is being|is|can) (?:be )?(?:recorded|monitored)|quality (?:and training|assurance)"),
  createCue(3, "thanks? (?:you )?(?:so much )?for (?:calling|contacting|holding|choosing)|you(?:ve| have) reached"),
  createCue(3, "para espanol|(?:press|oprima|marque|appuyez sur) (?:el |le )?(?:\\d|one|two|uno|dos)"),
  createCue(2.5, "(?:virtual|automated|digital|ai|voice) (?:assistant|agent|receptionist)"),
  createCue(2.5, "(?:how|what) (?:else )?(?:can|may|could) (?:i|we) (?:help|assist|do for|direct)"),
  createCue(2.5, "anything else (?:that )?(?:i|we) can|(?:is there|do you need|will there be) anything else"),
  createCue(2, `(?:provide|confirm|verify|spell|tell me|give me|have|get|need|what is|whats|is) your ${DETAIL}`),
  createCue(2, "(?:connect|transfer|transferring|connecting) you|(?:stay|remain) on the line|please hold"),
  createCue(
    2,
    "please (?:enter|say|dial|select|check the number|try (?:your call )?again)|(?:pound|hash|star) key|after the (?:tone|beep)",
  ),
  createCue(1.5, "would you (?:like|prefer)|youd like to|do you (?:want|prefer)"),
  createCue(1.5, "am i speaking (?:with|to)|who am i speaking|are you still there"),
  createCue(1.5, "let me (?:check|look|pull|find|verify)|i can help|happy to (?:help|assist)|youre all set"),
  createCue(1.5, "your (?:appointment|account|order|balance|booking|reservation|prescription|payment|request|card)"),
  createCue(1, "our (?:records|system|team|office|clinic|hours)|we(?:re| are) (?:open|closed)|youre welcome"),
  createCue(3, "gracias por (?:llamar|comunicarse)|merci (?:davoir appele|de votre appel)"),
  createCue(2.5, "(?:como|en que) (?:le |te )?puedo ayudar(?:le|te)?|(?:comment|que) puis je"),

  createCue(
    -2,
    "(?:id|i would) (?:really )?like to|i (?:just )?(?:need|want|wanted) to (?!confirm|verify|make sure)\\w+",
  ),
  createCue(-2, "i was (?:wondering|hoping)|im (?:looking for|trying to)|i have a (?:quick )?question"),
  createCue(-1, "im (?:just |actually )?calling (?:to|about|because|for)"),
  createCue(
    -1.5,
    "my (?:\\w+ )?(?:appointment|account|order|balance|booking|reservation|prescription|card|bill|insurance|doctor|password)",
  ),
  createCue(-2, "my (?:date of birth|birthday|phone number|number|address|email|member id|last name) is"),
  createCue(-1.5, "(?:can|could) you (?:please )?help me|do you (?:accept|take|offer)|are you open (?:on|today)"),
  createCue(-1.5, "(?:what|when) (?:are your|time do you)|(?:speak|talk) (?:to|with) (?:a human|a person|someone)"),
  createCue(-1.5, "thats (?:all|everything)|that(?:ll| will| would) be (?:all|it)|(?:thanks|thank you) for your help"),
  createCue(-1, "(?:yes|yeah) (?:this is|speaking|please|thats (?:right|correct|me))|works for me"),
  createCue(-2, "(?:quisiera|necesito|quiero|me gustaria)|je (?:voudrais|souhaite|aimerais)|jaimerais"),
];

/** Log-odds that the party with `texts` is the agent, and the party with `otherTexts` the caller. 0 is no evidence. */
export function computeAgentLogOdds(texts: readonly string[], otherTexts: readonly string[]): number {
  const [questionCount, otherQuestionCount] = [countQuestions(texts), countQuestions(otherTexts)];
  const questionBalance =
    (questionCount - otherQuestionCount) / (questionCount + otherQuestionCount + QUESTION_SMOOTHING_COUNT);
  return scoreRoleCues(texts) - scoreRoleCues(otherTexts) + QUESTION_WEIGHT_LOG_ODDS * questionBalance;
}

/** Positive for a party that talks like an agent, and negative for one that talks like a caller. */
export function scoreRoleCues(texts: readonly string[]): number {
  const text = texts
    .join(" ")
    .toLowerCase()
    .normalize("NFD")
    .replace(/['’\p{M}]/gu, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ");
  // Repeats of one phrase are correlated, so n of them count as at most two.
  return ROLE_CUES.reduce((sum, { pattern, weight }) => {
    const matchCount = text.match(pattern)?.length ?? 0;
    return sum + (weight * 2 * matchCount) / (matchCount + 1);
  }, 0);
}

function countQuestions(texts: readonly string[]): number {
  return texts.filter((text) => text.includes("?")).length;
}
