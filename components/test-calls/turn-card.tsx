import { ArrowDown, ArrowUp, Play, Square, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/form";
import { Card } from "@/components/ui/page";
import { type ClipOptions, MAX_BARGE_IN_MS } from "@/lib/features/test-calls/live/scenario";
import type { ScenarioClipView } from "@/lib/features/test-calls/queries/scenarios";
import { formatDuration } from "@/lib/shared/format";

interface TurnCardProps {
  clip: ScenarioClipView;
  index: number;
  count: number;
  onChange: (directions: ClipOptions) => void;
  onMove: (to: number) => void;
  onRemove: () => void;
}

export function TurnCard({ clip, index, count, onChange, onMove, onRemove }: TurnCardProps) {
  const { directions } = clip;
  const getNumberFieldProps = (name: "barge_in_ms" | "noise_snr_db") => ({
    type: "number",
    defaultValue: directions[name],
    onChange: ({ target }: { target: HTMLInputElement }) =>
      onChange({ ...directions, [name]: target.value === "" ? undefined : target.valueAsNumber }),
  });
  return (
    <fieldset aria-label={`Turn ${index + 1}`} className="min-w-0">
      <Card className="flex flex-col gap-2 pt-2.5">
        <div className="flex items-center gap-2">
          <ClipPlayButton clipId={clip.id} />
          <span className="font-medium">Turn {index + 1}</span>
          <span className="mr-auto text-muted text-xs">
            {formatDuration(clip.durationMs)}
            {clip.callId !== null && " · cut from a call, so listen and check its text"}
          </span>
          <IconButton icon={ArrowUp} label="Move up" disabled={index === 0} onClick={() => onMove(index - 1)} />
          <IconButton
            icon={ArrowDown}
            label="Move down"
            disabled={index === count - 1}
            onClick={() => onMove(index + 1)}
          />
          <IconButton icon={Trash2} label="Remove turn" onClick={onRemove} />
        </div>
        <div className="grid grid-cols-[1fr_7.5rem_7.5rem] gap-3">
          <Field label="True text">
            <Input
              value={directions.text ?? ""}
              placeholder="Exactly what is said"
              onChange={({ target }) => onChange({ ...directions, text: target.value })}
            />
          </Field>
          <Field label="Barge in after (ms)">
            <Input min={0} max={MAX_BARGE_IN_MS} placeholder="Never" {...getNumberFieldProps("barge_in_ms")} />
          </Field>
          <Field label="Noise (SNR, dB)">
            <Input min={-10} max={60} placeholder="None" {...getNumberFieldProps("noise_snr_db")} />
          </Field>
        </div>
      </Card>
    </fieldset>
  );
}

function ClipPlayButton({ clipId }: { clipId: number }) {
  const audio = useRef<HTMLAudioElement>(null);
  const [playing, setPlaying] = useState(false);
  const togglePlayback = () =>
    playing ? audio.current?.load() : void audio.current?.play().catch(() => setPlaying(false));
  const handleStopped = () => setPlaying(false);
  return (
    <>
      <IconButton
        icon={playing ? Square : Play}
        variant="secondary"
        label={playing ? "Stop" : "Listen"}
        onClick={togglePlayback}
      />
      {/* biome-ignore lint/a11y/useMediaCaption: the clip's text is in the field beside it */}
      <audio
        ref={audio}
        preload="none"
        src={`/api/test-calls/clips/${clipId}`}
        onPlay={() => setPlaying(true)}
        onEnded={handleStopped}
        onEmptied={handleStopped}
      />
    </>
  );
}
