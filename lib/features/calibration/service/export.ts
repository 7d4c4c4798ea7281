import { makeZip } from "client-zip";
import type { NextRequest } from "next/server";
import { z } from "zod";
import { expandSpan } from "@/lib/eval/span";
import { readClipWav } from "@/lib/features/calls/clip";
import { findCall } from "@/lib/features/calls/queries/calls";
import { createAttachmentResponse } from "@/lib/server/http/send-file";
import { type CsvCell, toCsv } from "@/lib/shared/text/csv";
import { ANSWER_CHOICES } from "../answers";
import { listSessionItems } from "../queries/sessions";
import { listFlagsWithVerdicts } from "../queries/sources";
import type { CalibrationSession } from "../schema";
import { getEnclosingSpan } from "../turn-candidates";
import { loadItemAudio, loadSideAudio, toBlindItem } from "./labeling";
import { loadResolvedItems } from "./sessions";

export const LABEL_EXPORT_FORMATS = ["csv", "jsonl", "zip"] as const;

/** The viewer id that determines the order of each pair for external raters, on export and on import. */
export const EXTERNAL_VIEWER_ID = "outside";

const VERDICT_CONTEXT_MS = 1500;

/** Columns exempt from masking: ids, paths, and the log that an external rater compares with the clip. */
const UNMASKED_COLUMNS = [
  "item",
  "call_id",
  "version",
  "clip",
  "clip_a",
  "clip_b",
  "reference_clip",
  "labelled_at",
  "log",
];

interface LabelExport {
  name: string;
  rows: Record<string, CsvCell>[];
  /** Each is read only when the archive reaches it. */
  files: [path: string, read: () => Promise<Uint8Array | string>][];
}

export function buildSessionExport(session: CalibrationSession): LabelExport {
  const items = loadResolvedItems(session).filter(({ source }) => source.answers.size > 0);
  const rows = items.flatMap(({ source, weight, machine, consensus }) => {
    const call = findCall(source.callId);
    const itemColumns = {
      sampling_weight: weight,
      machine_label: machine,
      settled_label: consensus,
      adjudicated: source.ruling !== undefined,
      target: session.target.id,
      version: session.version,
      condition: source.condition,
      call_id: call?.name,
      source: call?.source,
      ch: source.ch,
      ...(source.focus ?? getEnclosingSpan(source.spans)),
      clip: `clips/${source.id}.wav`,
      ...(session.target.task === "score" && { machine_score: source.machine.label }),
      ...(session.target.task === "type" && { independent_text: source.machine.independent ?? null }),
      ...(session.target.task === "pair" && {
        reference_clip: source.referenceCallId && `clips/${source.id}-reference.wav`,
      }),
    };
    return [...source.answers].map(([rater, label]) => ({ item: source.id, rater, label, ...itemColumns }));
  });
  const files = items.flatMap(({ source }): LabelExport["files"] => {
    const clip: LabelExport["files"] = [[`clips/${source.id}.wav`, () => loadItemAudio(source, "clip")]];
    return source.referenceCallId
      ? [...clip, [`clips/${source.id}-reference.wav`, () => loadItemAudio(source, "reference")]]
      : clip;
  });
  return { name: `session-${session.id}-labels`, rows, files };
}

/** An open session's clips and an empty label sheet, with only what the labeling screen shows. */
export function buildBlankExport({ id, target }: CalibrationSession): LabelExport {
  const items = listSessionItems(id).filter((item) => target.task !== "pair" || item.referenceCallId);
  const sides = target.task === "pair" ? (["a", "b"] as const) : (["a"] as const);
  const getClipPath = (itemId: string, side: string) => `clips/${itemId}${sides.length > 1 ? `-${side}` : ""}.wav`;
  const rows = items.map(toBlindItem).map(({ id: item, focus, lines }) => ({
    item,
    rater: "",
    label: "",
    ...Object.fromEntries(sides.map((side) => [sides.length > 1 ? `clip_${side}` : "clip", getClipPath(item, side)])),
    judge_from_ms: focus?.start_ms,
    judge_to_ms: focus?.end_ms,
    log: lines.map(({ by, text }) => `${by}: ${text}`).join("\n"),
  }));
  const answers =
    ANSWER_CHOICES[target.task].map(({ answer, name }) => `${answer} (${name})`).join(", ") || "the words";
  const instructions = `${target.question.text}\n${target.question.guide}\n${target.question.notes ?? ""}\nIn labels.csv, put your name under "rater" and your answer under "label": ${answers}.\nLeave the label empty if you cannot tell.\n`;
  const clips = items.flatMap((item) =>
    sides.map((side): LabelExport["files"][number] => [
      getClipPath(item.id, side),
      () => loadSideAudio(item, side, EXTERNAL_VIEWER_ID),
    ]),
  );
  return { name: `session-${id}-clips`, rows, files: [["instructions.txt", async () => instructions], ...clips] };
}

/** Reviewers' verdicts on flags. */
export function buildVerdictExport(): LabelExport {
  const judged = listFlagsWithVerdicts();
  const getClipPath = (flagId: number) => `clips/flag-${flagId}.wav`;
  return {
    name: "verdicts",
    rows: judged.map(({ flag, call, rater }) => ({
      item: `flag-${flag.id}`,
      rater,
      label: flag.verdict,
      kind: flag.kind,
      subject: flag.subject,
      call_id: call.name,
      source: call.source,
      ch: flag.ch,
      start_ms: flag.start_ms,
      end_ms: flag.end_ms,
      raised_by_detector: flag.raised && !flag.addedBy,
      message: flag.message,
      note: flag.note,
      said: flag.said,
      labelled_at: flag.verdictAt && new Date(flag.verdictAt).toISOString(),
      clip: getClipPath(flag.id),
    })),
    files: judged.map(({ flag, call }) => [
      getClipPath(flag.id),
      () => readClipWav(call, expandSpan(flag, VERDICT_CONTEXT_MS)),
    ]),
  };
}

export function parseExportFormat(request: NextRequest) {
  return z.enum(LABEL_EXPORT_FORMATS).parse(request.nextUrl.searchParams.get("format") ?? "csv");
}

export function createExportResponse(
  { name, rows, files }: LabelExport,
  format: (typeof LABEL_EXPORT_FORMATS)[number],
): Response {
  const header = Object.keys(rows[0] ?? { item: "", rater: "", label: "" });
  const formatCsv = () =>
    toCsv(
      header,
      rows.map((row) => header.map((column) => row[column])),
      { unmasked: UNMASKED_COLUMNS },
    );
  const formatJsonLines = () => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  async function* generateArchiveEntries() {
    yield { name: "labels.csv", input: formatCsv() };
    yield { name: "labels.jsonl", input: formatJsonLines() };
    for (const [path, read] of files) yield { name: path, input: await read() };
  }
  return createAttachmentResponse(
    name,
    format,
    format === "zip" ? makeZip(generateArchiveEntries()) : format === "csv" ? formatCsv() : formatJsonLines(),
  );
}
