import type { FileSummary, MappingPreview } from "@/lib/importers/types";
import type { UploadFile } from "./draft";

export type PreviewSpeaker = MappingPreview["speakers"][number];

/** Transcripts that one mapping can serve. */
export interface TranscriptStructure {
  /** Stable while the batch holds a file of this structure. */
  key: string;
  files: UploadFile[];
  /** By lower-case label. */
  speakers: Map<string, PreviewSpeaker>;
  fields: MappingPreview["fields"];
}

const getFieldSignature = (fields: MappingPreview["fields"]) =>
  fields?.available
    .map(({ key }) => key)
    .sort()
    .join() ?? "";

/** Adds the line counts of `speakers` to `totals`. */
export function addSpeakers(totals: Map<string, PreviewSpeaker>, speakers: PreviewSpeaker[]): void {
  for (const speaker of speakers) {
    const total = totals.get(speaker.label.toLowerCase());
    const role = total?.role ?? speaker.role;
    const lineCount = (total?.lineCount ?? 0) + speaker.lineCount;
    totals.set(speaker.label.toLowerCase(), { ...(total ?? speaker), role, lineCount });
  }
}

export const needsConfirmation = (summary: FileSummary | undefined) =>
  summary?.content === "unmapped" || Boolean(summary?.preview?.isAmbiguous);

/**
 * Groups the logs that need a user's confirmation. Files join a structure that has their fields and one of their
 * labels, so that a different caller's name in each file does not make a structure of each.
 */
export function groupByStructure(logs: UploadFile[]): TranscriptStructure[] {
  const structures: TranscriptStructure[] = [];
  for (const file of new Set(logs)) {
    if (!file.received?.preview || !needsConfirmation(file.received)) continue;
    const { speakers, fields } = file.received.preview;
    let structure = structures.find(
      (candidate) =>
        getFieldSignature(candidate.fields) === getFieldSignature(fields) && hasCompatibleSpeakers(candidate, speakers),
    );
    if (!structure) {
      const key = JSON.stringify([
        getFieldSignature(fields),
        speakers.map(({ label, role }) => `${label}=${role}`).sort(),
      ]);
      structure = { key, files: [], speakers: new Map(), fields };
      structures.push(structure);
    }
    structure.files.push(file);
    addSpeakers(structure.speakers, speakers);
  }
  return structures;
}

function hasCompatibleSpeakers(structure: TranscriptStructure, speakers: PreviewSpeaker[]): boolean {
  if (speakers.length === 0) return structure.speakers.size === 0;
  const rolePairs = speakers.flatMap(({ label, role }) => {
    const known = structure.speakers.get(label.toLowerCase());
    return known ? [[known.role, role]] : [];
  });
  return rolePairs.length > 0 && rolePairs.every(([known, role]) => !known || !role || known === role);
}
