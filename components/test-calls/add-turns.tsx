import { useMutation } from "@tanstack/react-query";
import { Flag, Mic, Square, Upload } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { postBody } from "@/components/ui/requests";
import type { ReplayableFailure } from "@/lib/features/suites/queries";
import { SCENARIO_LIMITS } from "@/lib/features/test-calls/live/scenario";
import type { ScenarioClipView } from "@/lib/features/test-calls/queries/scenarios";
import { getErrorMessage } from "@/lib/shared/errors";
import { FailurePicker } from "./failure-picker";
import { closeMicrophone, openMicrophone } from "./microphone";

/** The three ways to get a clip: record it, upload it, or cut it from a failure. */
export function AddTurns({
  failures,
  onAdd,
}: {
  failures: ReplayableFailure[];
  onAdd: (clip: ScenarioClipView) => void;
}) {
  const fileInput = useRef<HTMLInputElement>(null);
  const [picking, setPicking] = useState(false);
  const [recorder, setRecorder] = useState<MediaRecorder | null>(null);
  const [errorMessages, setErrorMessages] = useState<string[]>([]);
  const reportError = (message: string) => setErrorMessages((previous) => [...previous, message]);

  const upload = useMutation({
    async mutationFn(files: File[]) {
      setErrorMessages([]);
      for (const file of files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))) {
        await postBody("/api/test-calls/clips", { body: file }).then(onAdd, (error) =>
          reportError(`${file.name}: ${getErrorMessage(error)}`),
        );
      }
    },
  });

  async function startRecording() {
    setErrorMessages([]);
    const stream = await openMicrophone();
    const mediaRecorder = new MediaRecorder(stream, { audioBitsPerSecond: 128_000 });
    const timer = setTimeout(() => mediaRecorder.stop(), SCENARIO_LIMITS.clipMs - 1000);
    mediaRecorder.ondataavailable = ({ data }) => upload.mutate([new File([data], "The recording")]);
    mediaRecorder.onstop = () => {
      clearTimeout(timer);
      closeMicrophone(stream);
      setRecorder(null);
    };
    mediaRecorder.start();
    setRecorder(mediaRecorder);
  }
  useEffect(() => () => recorder?.stop(), [recorder]);

  return (
    <>
      <div className="flex items-center justify-center gap-2 rounded-lg border border-line-strong border-dashed p-4">
        <Button
          variant={recorder ? "danger" : "secondary"}
          icon={recorder ? Square : Mic}
          onClick={() =>
            recorder ? recorder.stop() : startRecording().catch((error) => reportError(getErrorMessage(error)))
          }
        >
          {recorder ? "Stop recording" : "Record a turn"}
        </Button>
        <Button icon={Upload} busy={upload.isPending} onClick={() => fileInput.current?.click()}>
          Upload clips
        </Button>
        <Button icon={Flag} onClick={() => setPicking(true)}>
          Take from a failure
        </Button>
        <input
          ref={fileInput}
          hidden
          multiple
          type="file"
          accept="audio/*,.webm"
          onChange={({ target }) => {
            upload.mutate([...(target.files ?? [])]);
            target.value = "";
          }}
        />
      </div>
      {[...new Set(errorMessages)].map((message) => (
        <Notice key={message} tone="bad">
          {message}
        </Notice>
      ))}
      {picking && <FailurePicker failures={failures} onAdd={onAdd} onClose={() => setPicking(false)} />}
    </>
  );
}
