import { SPEAKERS, type Speaker } from "@/lib/eval/span";
import { computeAgentLogOdds } from "@/lib/eval/text/role-cues";
import { formatPlural } from "@/lib/shared/format";
import { DEFINITE_SCORE, getSpeakerForScore, quoteNames } from "../speakers";
import type { MappingPreview, SpeakerRole, TranscriptMapping } from "../types";
import { classifyLabel, type LabelClass } from "./labels";
import type { RawTurn } from "./types";

/** The party that answers the call usually speaks first. This alone is below `MIN_LOG_ODDS`. */
const OPENING_LOG_ODDS = 0.75;
/** The evidence that assigns roles to anonymous labels. */
const MIN_LOG_ODDS = 2;
/** The evidence that overrules generic labels. */
const MIN_REVERSAL_LOG_ODDS = 4;
export const MAX_SAMPLE_LENGTH = 120;

interface Party extends LabelClass {
  label: string;
  texts: string[];
  firstIndex: number;
  role?: SpeakerRole;
  isMapped: boolean;
}

export interface RoleResolution extends Pick<MappingPreview, "isAmbiguous" | "speakers"> {
  caveats: string[];
}

/** Assigns a role to each label of `turns`, relative to the other labels. A role is null if nothing indicates one. */
export function resolveRoles(turns: RawTurn[], mapping: TranscriptMapping): RoleResolution {
  const parties = createParties(turns, mapping);
  const [missingRole, secondMissingRole] = SPEAKERS.filter((role) => !parties.some((party) => party.role === role));
  let basis: string | undefined;
  if (secondMissingRole) basis = assignByWords(rankUnassigned(parties));
  else if (missingRole) basis = assignMissingRole(parties, missingRole);
  basis = swapRolesIfContradicted(parties) ?? basis;

  const isResolved = parties.some(({ role }) => role === "caller" || role === "agent");
  const unassigned = parties.filter(({ role }) => !role);
  if (isResolved) for (const party of unassigned) party.role = "other";
  return {
    isAmbiguous: basis !== undefined || unassigned.length > 0,
    speakers: parties.map(({ label, role = null, texts }) => ({
      label,
      role,
      lineCount: texts.length,
      sample: texts[0]?.slice(0, MAX_SAMPLE_LENGTH) ?? "",
    })),
    caveats: describeResolution(parties, basis),
  };
}

export function getMappedRole(label: string, { speakers = {} }: TranscriptMapping): SpeakerRole | undefined {
  const key = label.toLowerCase();
  return Object.hasOwn(speakers, key) ? speakers[key] : undefined;
}

function createParties(turns: RawTurn[], mapping: TranscriptMapping): Party[] {
  const groups = Map.groupBy(turns, ({ label = "" }) => label.toLowerCase());
  const parties = [...groups.values()].map((group, firstIndex): Party => {
    const label = group[0]?.label ?? "";
    const labelClass = classifyLabel(label);
    const mappedRole = getMappedRole(label, mapping);
    const role = mappedRole ?? getSpeakerForScore(labelClass.score);
    return {
      ...labelClass,
      label,
      texts: group.map(({ text }) => text),
      firstIndex,
      role,
      isMapped: Boolean(mappedRole),
    };
  });
  // "Maria (patient)" may be shortened to "Maria" after her first turn.
  const getName = ({ label }: Party) => label.replace(/ ?\(.*/, "").toLowerCase();
  const rolesByName = new Map(parties.filter(({ role }) => role).map((party) => [getName(party), party.role]));
  for (const party of parties) party.role ??= rolesByName.get(getName(party));
  return parties;
}

const compareTurnCounts = (a: Party, b: Party) => b.texts.length - a.texts.length;
const getStrength = ({ score }: Party) => Math.abs(score);

/** Returns the labels with no role, the likeliest main party first. */
function rankUnassigned(parties: Party[]): Party[] {
  const getPenalty = ({ kind }: Party) => Number(kind === "third-party" || kind === "annotation" || kind === "field");
  return parties
    .filter(({ role, label }) => !role && label !== "")
    .sort((a, b) => getPenalty(a) - getPenalty(b) || compareTurnCounts(a, b));
}

/** Assigns both roles to the first two `candidates` if their words allow. Returns the basis, for a caveat. */
function assignByWords([first, second]: Party[]): string | undefined {
  if (!first || !second) return undefined;
  const openingLogOdds = first.firstIndex < second.firstIndex ? OPENING_LOG_ODDS : -OPENING_LOG_ODDS;
  const logOdds = computeAgentLogOdds(first.texts, second.texts) + openingLogOdds;
  if (Math.abs(logOdds) < MIN_LOG_ODDS) return undefined;
  [first.role, second.role] = logOdds > 0 ? ["agent", "caller"] : ["caller", "agent"];
  return "from what each one says, because the labels do not tell";
}

/** Finds the label for `missingRole` when only the other role is taken. Returns the basis if it is an inference. */
function assignMissingRole(parties: Party[], missingRole: Speaker): string | undefined {
  const [candidate, secondCandidate] = rankUnassigned(parties);
  const assigned = parties.filter(({ role }) => role && role !== "other");
  const [weakest] = assigned.filter(({ isMapped }) => !isMapped).sort((a, b) => getStrength(a) - getStrength(b));
  const isOutranked = weakest && assigned.some((party) => party.isMapped || getStrength(party) > getStrength(weakest));
  const isName = candidate?.kind === "unknown" || candidate?.kind === "anonymous";

  if (weakest && isOutranked && !(isName && compareTurnCounts(candidate, weakest) <= 0)) {
    for (const party of assigned) if (!party.isMapped && party.score === weakest.score) party.role = missingRole;
    return assigned.some(({ isMapped }) => isMapped) ? undefined : "by comparing the labels with each other";
  }
  if (candidate && (isName || assigned.length === 1)) {
    candidate.role = missingRole;
    return isName && !secondCandidate ? undefined : `because no label names the ${missingRole}`;
  }
  if (assigned.length === 1 || !weakest) return undefined;
  // Labels of equal strength, such as "Bot" and "AI", tell no more than anonymous ones.
  for (const party of assigned) party.role = undefined;
  return assignByWords(assigned.sort(compareTurnCounts));
}

/** A test harness logs its simulated caller as the assistant, and the agent under test as the user. */
function swapRolesIfContradicted(parties: Party[]): string | undefined {
  const assigned = parties.filter(({ role }) => role === "agent" || role === "caller");
  if (assigned.some((party) => party.isMapped || getStrength(party) >= DEFINITE_SCORE)) return undefined;
  const getTexts = (role: Speaker) => assigned.flatMap((party) => (party.role === role ? party.texts : []));
  const [agentTexts, callerTexts] = [getTexts("agent"), getTexts("caller")];
  if (agentTexts.length === 0 || callerTexts.length === 0) return undefined;
  if (computeAgentLogOdds(callerTexts, agentTexts) < MIN_REVERSAL_LOG_ODDS) return undefined;
  for (const party of assigned) party.role = party.role === "agent" ? "caller" : "agent";
  return "from what each one says, which is the reverse of what the labels suggest";
}

function describeResolution(parties: Party[], basis: string | undefined): string[] {
  const filterByRole = (role: SpeakerRole) => parties.filter((party) => party.role === role);
  const quoteLabels = (role: SpeakerRole) => quoteNames(filterByRole(role).map(({ label }) => label));
  const otherLineCount = filterByRole("other").reduce((sum, { texts }) => sum + texts.length, 0);
  return [
    basis && `${quoteLabels("agent")} was read as the agent and ${quoteLabels("caller")} as the caller, ${basis}.`,
    otherLineCount > 0 &&
      `Left out ${formatPlural(otherLineCount, "line")} labeled ${quoteLabels("other")}, which is neither the caller nor the agent.`,
  ].filter((caveat) => typeof caveat === "string");
}
