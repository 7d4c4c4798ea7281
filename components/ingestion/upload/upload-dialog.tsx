"use client";

import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Plus } from "lucide-react";
import { type ComponentProps, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { getJson, unwrapActionResult } from "@/components/ui/requests";
import { saveSourceSettingsAction } from "@/lib/features/ingestion/actions";
import { mergeMappings } from "@/lib/importers/mapping";
import { formatFileList } from "@/lib/importers/pairing/file-names";
import { getErrorMessage } from "@/lib/shared/errors";
import { formatCount, formatPlural } from "@/lib/shared/format";
import { createDetailsDraft, DetailsFields, toCallEdit } from "../details-fields";
import { BatchFields, useBatchOptions } from "./batch-fields";
import {
  buildUploadDraft,
  type DraftCall,
  getBaseName,
  getFatalProblem,
  getSkipReason,
  isUnidentifiedLog,
  needsAttention,
} from "./draft";
import { DRAFT_GRID_CLASSES, DraftRow } from "./draft-row";
import { MappingPanel } from "./mapping-panel";
import { FilePickerButton } from "./pickers";
import { useMappings } from "./use-mappings";
import { usePairing } from "./use-pairing";
import { useUploaderState } from "./use-uploader";
import { VirtualList } from "./virtual-list";

const MAX_VISIBLE_ROWS = 7;
const MIN_VISIBLE_ROWS = 2;

/** Shows how the dropped files were recognized and paired, for the user to correct before they are stored. */
export function UploadDialog() {
  return useUploaderState().dropped.length > 0 && <DraftDialog />;
}

function DraftDialog() {
  const uploader = useUploaderState();
  const [details, setDetails] = useState(createDetailsDraft);
  const { data: stored, isPending } = useQuery({
    queryKey: ["incomplete-calls"],
    queryFn: () => getJson("/api/uploads/counterparts"),
    gcTime: 0,
  });
  const batch = useBatchOptions();
  const { source } = batch.options;
  const { pairing, isPending: isPairing } = usePairing(uploader.dropped);
  const { calls, archives, excludedFiles, unpairedLogs } = buildUploadDraft(
    uploader.dropped,
    pairing,
    uploader.choices,
    stored,
  );
  const identifiedCalls = calls.filter((call) => !isUnidentifiedLog(call, source));
  const usableCalls = identifiedCalls.filter((call) => !getFatalProblem(call) && !getSkipReason(call.files));
  const structures = useMappings(
    usableCalls.flatMap(({ files }) => files.log ?? []),
    batch.savedMapping,
  );
  const cancel = () => uploader.remove(uploader.dropped);
  const busy = isPending || isPairing || batch.isPending || archives.some(({ error }) => !error);
  const excludedText = `Left out, as not part of any call: ${formatFileList(excludedFiles.map(getBaseName))}.`;
  const excludedProblem = calls.length === 0 && excludedFiles.map(({ received }) => received?.problem).find(Boolean);

  function confirm() {
    const { language, agentTextOrigin } = batch.options;
    const mappings = new Map(structures.flatMap(({ files, mapping }) => files.map((file) => [file, mapping])));
    uploader.confirm(identifiedCalls, ({ files: { log } }) => ({
      ...toCallEdit(details),
      ...batch.options,
      mapping: (log && mappings.get(log)) ?? batch.savedMapping,
    }));
    if (!source) return;
    const mapping = mergeMappings(...structures.map((structure) => structure.mapping));
    unwrapActionResult(saveSourceSettingsAction({ source, mapping, language, agentTextOrigin })).catch(
      (error: unknown) => toast.error(`The settings for “${source}” were not saved. ${getErrorMessage(error)}`),
    );
  }

  return (
    <Dialog
      wide
      title="Add calls"
      description="Files are paired by name and content. Change any pair that is wrong."
      onClose={cancel}
    >
      {calls.length > 0 && <DraftList calls={calls} unpairedLogs={unpairedLogs} stored={stored} source={source} />}
      {archives.map((zip) =>
        zip.error ? (
          <Notice key={zip.path} tone="bad">
            {zip.error}
          </Notice>
        ) : (
          <div key={zip.path} className="flex items-center gap-3 text-muted">
            {zip.uploadedFraction < 1 ? "Uploading" : "Unpacking"} {getBaseName(zip)}
            <Progress fraction={zip.uploadedFraction} label={`Uploading ${getBaseName(zip)}`} className="flex-1" />
          </div>
        ),
      )}
      {excludedFiles.length > 0 && !isPairing && calls.length > 0 && (
        <p className="wrap-anywhere -mt-2 shrink-0 text-muted text-xs">{excludedText}</p>
      )}
      {excludedFiles.length > 0 && !isPairing && calls.length === 0 && (
        <Notice tone="warn">
          {excludedText} {excludedProblem || "Recordings can be WAV, MP3, Ogg, FLAC, M4A or WebM."}
        </Notice>
      )}
      {structures.map(({ key, ...structure }) => (
        <MappingPanel key={key} {...structure} />
      ))}
      <BatchFields {...batch} />
      <details className="-mt-1 shrink-0">
        <summary className="w-fit cursor-pointer text-muted hover:text-ink">Set time and tags</summary>
        <div className="mt-3 grid grid-cols-[2fr_3fr] items-start gap-6">
          <DetailsFields draft={details} onChange={setDetails} />
        </div>
      </details>
      <div className="sticky -bottom-5 -mx-5 -mb-5 flex shrink-0 gap-2 border-t bg-surface px-5 py-3">
        <FilePickerButton variant="ghost" icon={Plus}>
          More files
        </FilePickerButton>
        <FilePickerButton variant="ghost" selectsDirectory>
          Folder
        </FilePickerButton>
        <Button className="ml-auto" onClick={cancel}>
          Cancel
        </Button>
        <Button
          key={String(busy)}
          autoFocus
          variant="primary"
          busy={busy}
          disabled={usableCalls.length === 0 || structures.some(({ isComplete }) => !isComplete)}
          onClick={confirm}
        >
          Evaluate {formatPlural(usableCalls.length, "call")}
        </Button>
      </div>
    </Dialog>
  );
}

function DraftList({ calls, ...rowProps }: { calls: DraftCall[] } & Omit<ComponentProps<typeof DraftRow>, "call">) {
  const [isFiltered, setIsFiltered] = useState(false);
  const callsNeedingAttention = calls.filter(needsAttention);
  const canFilter =
    calls.length > MAX_VISIBLE_ROWS && callsNeedingAttention.length > 0 && callsNeedingAttention.length < calls.length;
  return (
    <div
      className={clsx(
        "flex flex-col overflow-hidden rounded-lg border",
        calls.length > MIN_VISIBLE_ROWS ? "min-h-34" : "shrink-0",
      )}
    >
      <div aria-hidden className={`${DRAFT_GRID_CLASSES} h-8 shrink-0 border-b px-3 font-medium text-muted text-xs`}>
        <span>Recording</span>
        <span>Log</span>
        <span>Recognized as</span>
      </div>
      <VirtualList
        label="Calls to add"
        items={canFilter && isFiltered ? callsNeedingAttention : calls}
        rowHeight={53}
        getKey={({ subject }) => subject.path}
      >
        {(call) => <DraftRow call={call} {...rowProps} />}
      </VirtualList>
      {canFilter && (
        <div className="shrink-0 border-t px-3 py-2">
          <Checkbox
            label={`Show only the ${formatCount(callsNeedingAttention.length)} with a problem or no pair`}
            checked={isFiltered}
            onChange={({ target }) => setIsFiltered(target.checked)}
          />
        </div>
      )}
    </div>
  );
}
