"use client";

import { X } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Select } from "@/components/ui/form";
import { Progress } from "@/components/ui/progress";
import type { IncompleteCalls } from "@/lib/features/ingestion/queries/uploads";
import { formatFileList } from "@/lib/importers/pairing/file-names";
import { getRecordingFiles, hasRecording, listCallFiles } from "@/lib/importers/pairing/pair-files";
import { formatBytes, formatPlural } from "@/lib/shared/format";
import {
  type DraftCall,
  getBaseName,
  getDisplayName,
  getFatalProblem,
  getLogProblem,
  getSkipReason,
  getUploadedFraction,
  isUnidentifiedLog,
  isUploadFinished,
  needsRecording,
  type PairingChoice,
  type UploadFile,
} from "./draft";
import { useUploader } from "./use-uploader";

interface DraftRowProps {
  call: DraftCall;
  unpairedLogs: UploadFile[];
  stored?: IncompleteCalls;
  source?: string;
}

export function DraftRow({ call, unpairedLogs, stored, source }: DraftRowProps) {
  const uploader = useUploader();
  const { subject, files, into, candidates = [], isPairedByDuration } = call;
  const { format, preview } = files.log?.received ?? {};
  const skipped = getSkipReason(files);
  const createStoredOptions = (calls: IncompleteCalls["lackingLog"] = [], note: string) =>
    calls.map(({ id, name }) => ({ value: `call ${id}`, getLabel: () => `${name} (${note})`, choice: { into: id } }));
  const logOptions = [...new Set([...(files.log ? [files.log] : []), ...candidates, ...unpairedLogs])].map((log) => ({
    value: `file ${log.path}`,
    getLabel: () => getDisplayName(log),
    choice: { log },
  }));
  const renderPairingSelect = (label: string, emptyLabel: string, options: PairingOption[]) => (
    <PairingSelect
      label={`${label} of ${files.name}`}
      value={into ? `call ${into}` : hasRecording(files) && files.log ? `file ${files.log.path}` : ""}
      options={[{ value: "", getLabel: () => emptyLabel, choice: {} }, ...options]}
      onChoose={(choice) => uploader.choose(subject, choice)}
    />
  );
  const fatalError = getFatalProblem(call);
  const warning =
    getLogProblem(files.log) ??
    (isUnidentifiedLog(call, source)
      ? "It has no recording. Choose it as a recording's log, or it will be left out."
      : undefined) ??
    (candidates.length > 0 && !into
      ? `No log is a certain match. It could be ${formatFileList(candidates.map(getDisplayName))}.`
      : undefined);

  return (
    <div className="px-3 py-2">
      <div className={DRAFT_GRID_CLASSES}>
        {!needsRecording(files) || skipped || fatalError ? (
          <RecordingCell call={call} />
        ) : (
          renderPairingSelect("Recording", "Comes later", createStoredOptions(stored?.lackingLog, "already here"))
        )}
        {hasRecording(files) ? (
          renderPairingSelect("Log", "No log", [
            ...logOptions,
            ...createStoredOptions(stored?.lackingAudio, "already here"),
          ])
        ) : (
          <span className="truncate px-2.5">{getDisplayName(subject)}</span>
        )}
        <span className="flex flex-wrap gap-1">
          {(format || preview) && (
            <Badge tone="accent" title={format}>
              {preview ? "Transcript" : format}
            </Badge>
          )}
          {files.metadata && <Badge title={getBaseName(files.metadata)}>Metadata</Badge>}
          {isPairedByDuration && <Badge tone="warn">Paired by length</Badge>}
          {files.reference && <Badge title={getBaseName(files.reference)}>With reference</Badge>}
        </span>
        <IconButton icon={X} label={`Remove ${files.name}`} onClick={() => uploader.remove(listCallFiles(files))} />
      </div>
      {fatalError ? (
        <p className="wrap-anywhere mt-1 text-bad text-xs">{fatalError}</p>
      ) : (
        warning && <p className="wrap-anywhere mt-1 text-warn text-xs">{warning}</p>
      )}
      {skipped && <p className="mt-1 text-muted text-xs">Will be skipped. {skipped}</p>}
    </div>
  );
}

export const DRAFT_GRID_CLASSES =
  "grid grid-cols-[minmax(0,5fr)_minmax(0,5fr)_minmax(0,4fr)_1.75rem] items-center gap-3";

function RecordingCell({ call: { files } }: { call: DraftCall }) {
  if (!hasRecording(files))
    return <span className="text-muted">{needsRecording(files) ? "None" : "Inside the log"}</span>;
  const parts = getRecordingFiles(files);
  const kind = files.chunks
    ? `ADK session of ${formatPlural(parts.length, "file")}, `
    : files.callerAudio
      ? "One file for each speaker, "
      : "";
  return (
    <div className="min-w-0">
      <div className="truncate font-medium" title={parts[0]?.path}>
        {files.audio ? getDisplayName(files.audio) : files.name}
      </div>
      {parts.every(isUploadFinished) ? (
        <div className="truncate text-muted text-xs">
          {kind + formatBytes(parts.reduce((sum, { bytes }) => sum + bytes, 0))}
        </div>
      ) : (
        <Progress fraction={getUploadedFraction(parts)} label={`Uploading ${files.name}`} className="my-1.5" />
      )}
    </div>
  );
}

interface PairingOption {
  value: string;
  /** A function, since only rendered options need their label. */
  getLabel: () => string;
  choice: PairingChoice;
}

interface PairingSelectProps {
  label: string;
  value: string;
  options: PairingOption[];
  onChoose: (choice: PairingChoice) => void;
}

/** Renders a long list of `options` only after focus or hover, since hundreds of rows may each have hundreds. */
function PairingSelect({ label, value, options, onChoose }: PairingSelectProps) {
  const [isActivated, setIsActivated] = useState(false);
  const renderedOptions =
    isActivated || options.length < 20 ? options : options.filter((option) => option.value === value);
  return (
    <Select
      aria-label={label}
      value={value}
      onFocus={() => setIsActivated(true)}
      onPointerEnter={() => setIsActivated(true)}
      onChange={({ target }) => onChoose(options.find((option) => option.value === target.value)?.choice ?? {})}
    >
      {renderedOptions.map((option) => (
        <option key={option.value} value={option.value}>
          {option.getLabel()}
        </option>
      ))}
    </Select>
  );
}
