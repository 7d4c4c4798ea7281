import { useQueries } from "@tanstack/react-query";
import { useState } from "react";
import { postJson } from "@/components/ui/requests";
import { mergeMappings } from "@/lib/importers/mapping";
import type { MappingPreview, TranscriptMapping } from "@/lib/importers/types";
import { getStagedReference, type UploadFile } from "./draft";
import { addSpeakers, groupByStructure, type PreviewSpeaker } from "./transcript-structures";

/** Bounds the work of previewing a change of fields. */
const MAX_PREVIEWED_FILES = 200;

export interface StructureMapping {
  key: string;
  files: UploadFile[];
  speakers: PreviewSpeaker[];
  fields: MappingPreview["fields"];
  /** Every role and field as shown, including those that were inferred. */
  mapping: TranscriptMapping;
  isComplete: boolean;
  problem?: string;
  update(change: TranscriptMapping): void;
}

/** One mapping for each structure among `logs`: the user's choices, else `savedMapping`, else what was inferred. */
export function useMappings(logs: UploadFile[], savedMapping: TranscriptMapping | undefined): StructureMapping[] {
  const [choices, setChoices] = useState<Record<string, TranscriptMapping>>({});
  const structures = groupByStructure(logs).map((structure) => {
    const availableKeys = structure.fields?.available.map(({ key }) => key) ?? [];
    const savedFields = Object.entries(savedMapping?.fields ?? {}).filter(([, key]) => availableKeys.includes(key));
    const saved = { ...savedMapping, fields: Object.fromEntries(savedFields) };
    return { ...structure, chosen: mergeMappings(saved, choices[structure.key]) };
  });
  const previews = useQueries({
    queries: structures.map(({ files, chosen: { fields = {} } }) => {
      const request = { files: files.slice(0, MAX_PREVIEWED_FILES).map(getStagedReference), mapping: { fields } };
      return {
        queryKey: ["mapping-preview", request],
        queryFn: () => postJson("/api/uploads/previews", request),
        enabled: Object.keys(fields).length > 0,
        staleTime: Infinity,
      };
    }),
  });

  return structures.map(({ key, files, chosen, ...structure }, index): StructureMapping => {
    const { data: summaries, error, isLoading } = previews[index] ?? {};
    const totals = summaries ? new Map<string, PreviewSpeaker>() : structure.speakers;
    for (const { preview } of summaries ?? []) addSpeakers(totals, preview?.speakers ?? []);
    const chosenRoles = new Map(Object.entries(chosen.speakers ?? {}));
    const speakers = [...totals].map(([label, speaker]) => ({
      ...speaker,
      role: chosenRoles.get(label) ?? speaker.role,
    }));
    const inferredFields = (summaries?.[0]?.preview ?? structure).fields?.selected;
    const selected = { ...inferredFields, ...chosen.fields };
    const roles = speakers.flatMap(({ label, role }) => (role ? [[label.toLowerCase(), role] as const] : []));
    const problem = error?.message ?? summaries?.find(({ content }) => content === "unreadable")?.problem;
    return {
      key,
      files,
      speakers,
      fields: structure.fields && { ...structure.fields, selected },
      mapping: { speakers: Object.fromEntries(roles), fields: selected },
      isComplete: !isLoading && !problem && speakers.length > 0 && roles.length === speakers.length,
      problem,
      update: (change) => setChoices({ ...choices, [key]: mergeMappings(choices[key], change) }),
    };
  });
}
