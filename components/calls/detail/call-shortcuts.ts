import { FIELD_SHORTCUTS } from "@/components/review/flags/review-controls";
import { buildVerdictShortcuts } from "@/components/review/flags/verdict";
import { copyText } from "@/components/ui/copy-field";
import { createPlayerShortcuts } from "@/components/ui/player/controls";
import type { Shortcut } from "@/components/ui/shortcuts";
import type { TimelineRow } from "@/lib/features/calls/timeline-rows";
import { ZOOM_STEP } from "./call-waveform";
import type { CallPlayback } from "./use-call-playback";
import type { FlagLabeling } from "./use-flag-labeling";

interface CallControls {
  playback: CallPlayback;
  labeling: FlagLabeling;
  rows: TimelineRow[];
  hasTwoChannels: boolean;
  zoom: (factor: number) => void;
  /** Activates the flags tab. Returns true if it was already active. */
  showFlags: () => boolean;
  addFlag: () => void;
  correctLine: () => void;
}

/** Within this time of a line's start, "Previous line" goes to the preceding line instead of restarting it. */
const RESTART_MS = 700;

export function createCallShortcuts({
  playback,
  labeling,
  rows,
  hasTwoChannels,
  zoom,
  showFlags,
  addFlag,
  correctLine,
}: CallControls): Shortcut[] {
  const { player, flag } = playback;
  const listLines = () => rows.filter((row) => row.type === "line");
  const playLine = (row?: TimelineRow) => row && player.playFrom(row.start_ms);
  const playNextLine = () => playLine(listLines().find((row) => row.start_ms > player.state.timeMs + 1));
  const playPreviousLine = () =>
    playLine(listLines().findLast((row) => row.start_ms < player.state.timeMs - RESTART_MS));
  const createFlagStepper = (direction: 1 | -1) => () => {
    showFlags();
    playback.stepFlag(direction);
  };
  function undo() {
    const id = labeling.undo();
    if (id) playback.chooseFlag({ id });
  }

  return [
    { group: "Flags", keys: ["j"], label: "Next flag", run: createFlagStepper(1) },
    { group: "Flags", keys: ["k"], label: "Previous flag", run: createFlagStepper(-1) },
    { group: "Flags", keys: ["r", "Enter"], label: "Play the flag or dragged span", run: playback.replay },
    // Ignore a verdict key while the flags tab is hidden.
    ...buildVerdictShortcuts((verdict) => {
      if (!showFlags() || !flag) return;
      playback.chooseFlag(flag);
      labeling.judge(flag, verdict);
    }),
    ...FIELD_SHORTCUTS,
    { group: "Flags", keys: ["z"], label: "Undo the last verdict", run: undo },
    { group: "Waveform", keys: ["+", "="], label: "Zoom in", repeats: true, run: () => zoom(ZOOM_STEP) },
    { group: "Waveform", keys: ["-"], label: "Zoom out", repeats: true, run: () => zoom(1 / ZOOM_STEP) },
    { group: "Waveform", keys: ["0"], label: "Show the whole call", run: () => zoom(0) },
    { group: "Editing", keys: ["i"], label: "Start a span at the playhead", run: () => playback.markEdge("start_ms") },
    { group: "Editing", keys: ["o"], label: "End the span at the playhead", run: () => playback.markEdge("end_ms") },
    { group: "Editing", keys: ["f"], label: "Flag the span as a failure", run: addFlag },
    { group: "Editing", keys: ["Escape"], label: "Clear the span", run: () => playback.setSelection(null) },
    { group: "Editing", keys: ["t"], label: "Correct the line being played", run: correctLine },
    ...createPlayerShortcuts(player, { solo: hasTwoChannels }),
    { group: "Playback", keys: ["ArrowDown"], label: "Next line", repeats: true, run: playNextLine },
    { group: "Playback", keys: ["ArrowUp"], label: "Previous line", repeats: true, run: playPreviousLine },
    { group: "Playback", keys: ["l"], label: "Loop the flag or dragged span", run: playback.toggleLoop },
    {
      group: "Playback",
      keys: ["y"],
      label: "Copy a link to this moment",
      run: () => copyText(playback.buildPositionUrl(), "Link"),
    },
  ];
}
