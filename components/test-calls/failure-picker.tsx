import { Flag } from "lucide-react";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { useAction } from "@/components/ui/requests";
import { FLAG_KINDS } from "@/lib/eval/flags";
import { createFailureClipAction } from "@/lib/features/suites/actions";
import type { ReplayableFailure } from "@/lib/features/suites/queries";
import type { ScenarioClipView } from "@/lib/features/test-calls/queries/scenarios";

interface FailurePickerProps {
  failures: ReplayableFailure[];
  onAdd: (clip: ScenarioClipView) => void;
  onClose: () => void;
}

export function FailurePicker({ failures, onAdd, onClose }: FailurePickerProps) {
  const extractClip = useAction(createFailureClipAction, {
    refresh: false,
    onSuccess(clip) {
      onAdd(clip);
      onClose();
    },
  });
  return (
    <Dialog
      wide
      title="Take a turn from a failure"
      description="Adds what the caller said when it happened. Running the scenario sends that caller's voice to Gemini."
      onClose={onClose}
    >
      {failures.length === 0 && (
        <EmptyState icon={Flag} title="No confirmed failures yet">
          Confirm a flag on a call, and it appears here.
        </EmptyState>
      )}
      {[...new Set(failures.map(({ suite }) => suite))].map((suite) => (
        <section key={suite} className="-mx-2">
          <h3 className="px-2 pb-1 font-medium text-muted text-xs">
            {suite === null ? "In no regression suite" : `Regression suite: ${suite}`}
          </h3>
          {failures
            .filter((failure) => failure.suite === suite)
            .map(({ id, kind, message, call }) => (
              <button
                key={id}
                type="button"
                disabled={extractClip.isPending}
                onClick={() => extractClip.mutate(id)}
                className="block w-full rounded-md px-2 py-1.5 text-left hover:bg-hover"
              >
                <span className="font-medium">{FLAG_KINDS[kind].label}</span>{" "}
                <span className="text-muted text-xs">in {call}</span>
                <span className="block truncate text-muted">{message}</span>
              </button>
            ))}
        </section>
      ))}
    </Dialog>
  );
}
