import { InputError } from "@/lib/shared/errors";
import { createSpeechEvent, moveCallerTimestampsToEnd } from "../events";
import { MappingRequiredError } from "../mapping";
import { quoteNames, SPEAKER_ADVICE } from "../speakers";
import { extractSpeech } from "../speech-text";
import { toUtc } from "../times";
import type { ImportedLog, Importer, TranscriptMapping } from "../types";
import { readHeader } from "./header";
import { classifyLabel } from "./labels";
import { getMappedRole, resolveRoles } from "./roles";
import { resolveTurnTimes } from "./turn-times";
import type { RawTranscript, RawTurn } from "./types";

/** A format that holds only speakers, text and times. `parse` returns null for content in another format. */
export interface TranscriptFormat<Content> extends Pick<Importer<Content>, "format"> {
  parse(content: Content, mapping: TranscriptMapping): RawTranscript | null;
}

const PREVIEW_ADVICE = "on the command line, or use the mapping preview on the page.";

/** Resolves the roles, times and header of a plain transcript. Throws `MappingRequiredError` if it cannot. */
export function buildTranscriptLog(transcript: RawTranscript, mapping: TranscriptMapping): Omit<ImportedLog, "format"> {
  const header = readHeader(transcript.header);
  const { pairingKeys } = header;
  const { isInferred = false, ...selection } = transcript.fields ?? { selected: {}, available: [] };
  const fields = transcript.fields && selection;
  const missingFields = (["speaker", "text"] as const).filter((field) => !fields?.selected[field]);
  if (fields && missingFields.length > 0 && !transcript.turns.some(({ label }) => label)) {
    const options = missingFields.map((field) => `--field "${field}=KEY"`).join(" and ");
    throw new MappingRequiredError(
      `It is not clear which of ${quoteNames(fields.available.map(({ key }) => key))} holds the ${missingFields.join(" and the ")}. Pass ${options} ${PREVIEW_ADVICE}`,
      { preview: { isAmbiguous: true, speakers: [], fields }, pairingKeys, durationMs: header.durationMs },
    );
  }

  const turns = selectSpeechTurns(transcript.turns, mapping);
  const utterances = turns.map((turn) => ({ ...turn, text: extractSpeech(turn.text) })).filter(({ text }) => text);
  const unlabeled = utterances.find(({ label }) => label === undefined);
  if (unlabeled) throw new InputError(`${unlabeled.location} does not say who is speaking. ${SPEAKER_ADVICE}`);

  const { spans, startedAt, caveats: timeCaveats } = resolveTurnTimes({ ...transcript, turns }, header);
  const lastMs = spans.reduce((maximum, { t_ms = 0, end_ms = t_ms }) => Math.max(maximum, end_ms), 0);
  const durationMs = Math.round(header.durationMs ?? lastMs) || undefined;
  const { speakers, isAmbiguous, caveats: roleCaveats } = resolveRoles(utterances, mapping);
  const preview = { isAmbiguous: isAmbiguous || isInferred, speakers, ...(fields && { fields }) };
  const unresolved = speakers.filter(({ role }) => role === null).map(({ label }) => label);
  if (unresolved.length > 0) {
    throw new MappingRequiredError(
      `${utterances[0]?.location}: ${quoteNames(unresolved)} could be the caller or the agent. Pass --role "LABEL=caller|agent|other" for each ${PREVIEW_ADVICE}`,
      { preview, pairingKeys, durationMs },
    );
  }

  const roles = new Map(speakers.map(({ label, role }) => [label.toLowerCase(), role]));
  const events = turns.flatMap(({ label = "", text, interrupted }, index) => {
    const ch = roles.get(label.toLowerCase());
    return ch === "caller" || ch === "agent" ? [createSpeechEvent({ ch, text, ...spans[index] }, interrupted)] : [];
  });
  return {
    preview,
    pairingKeys,
    durationMs,
    log: {
      call_id: header.callId,
      t0_utc: toUtc(startedAt),
      language: header.language,
      speech_only: true,
      agent_text_origin: header.agentTextOrigin,
      caveats: [...(transcript.caveats ?? []), ...header.caveats, ...timeCaveats, ...roleCaveats],
      tags: {},
      // "t_ms" is the call log's own name, and follows its convention.
      events: fields?.selected.start === "t_ms" ? events : moveCallerTimestampsToEnd(events),
    },
  };
}

/** Removes system prompts, tool output and other annotations, unless `mapping` gives their label a role. */
export function selectSpeechTurns(turns: RawTurn[], mapping: TranscriptMapping): RawTurn[] {
  const labels = [...new Set(turns.map(({ label }) => label ?? ""))];
  const annotations = new Set(
    labels.filter((label) => classifyLabel(label).kind === "annotation" && !getMappedRole(label, mapping)),
  );
  const speechTurns = turns.filter(({ label = "" }) => !annotations.has(label));
  // Dialog systems call their own side "System". It then takes turns with the only other label.
  const isSystem = ({ label = "" }: RawTurn) => /^system$/i.test(label);
  const isSystemSpeaker =
    labels.length - annotations.size === 1 && turns.filter(isSystem).length >= Math.max(2, speechTurns.length / 2);
  return isSystemSpeaker ? turns.filter((turn) => isSystem(turn) || !annotations.has(turn.label ?? "")) : speechTurns;
}
