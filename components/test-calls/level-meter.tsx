import { SPEAKER_NAMES, SPEAKER_TEXT_CLASSES, SpeakerName } from "@/components/ui/speaker";
import type { Speaker } from "@/lib/eval/span";

const FLOOR_DBFS = -60;

export function LevelMeter({ speaker, level }: { speaker: Speaker; level: number }) {
  const dbfs = Math.max(FLOOR_DBFS, Math.round(20 * Math.log10(level)));
  return (
    <div className="flex flex-1 items-center gap-2">
      <SpeakerName speaker={speaker} />
      {/* biome-ignore lint/a11y/useSemanticElements: a native meter cannot take the speaker's color in every browser */}
      <div
        role="meter"
        aria-label={`${SPEAKER_NAMES[speaker]} level`}
        aria-valuemin={FLOOR_DBFS}
        aria-valuemax={0}
        aria-valuenow={dbfs}
        className={`h-1.5 flex-1 overflow-hidden rounded-full bg-line ${SPEAKER_TEXT_CLASSES[speaker]}`}
      >
        <div
          className="h-full origin-left bg-current transition-transform duration-75"
          style={{ transform: `scaleX(${1 - dbfs / FLOOR_DBFS})` }}
        />
      </div>
    </div>
  );
}
