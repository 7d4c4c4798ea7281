import Link from "next/link";
import { SAME_WORDS_RATIO } from "@/lib/eval/judges/parameters";
import type { OrderAnswer, PairwiseComparison } from "@/lib/eval/judges/types";
import { AgentClipPlayer } from "./clip-player";
import { Rationale } from "./rationale";

const ORIGINS = { marked: "Marked as good", "previous-release": "Previous release", file: "Reference file" };

const PREFERRED: Record<OrderAnswer["better"], string> = {
  clip: "preferred this call",
  reference: "preferred the reference",
  neither: "heard no difference",
};

export function ClipPair({ callId, comparison }: { callId: number; comparison: PairwiseComparison }) {
  const { clip, reference, shared_words_ratio } = comparison;
  return (
    <div className="flex flex-col gap-2">
      <AgentClipPlayer callId={callId} clip={clip} name="this call's clip">
        This call
      </AgentClipPlayer>
      <AgentClipPlayer callId={reference.call_id} clip={reference} name="the reference clip">
        Reference ·{" "}
        <Link className="link" href={`/calls/${reference.call_id}?t=${reference.start_ms}`}>
          {ORIGINS[reference.origin]}
        </Link>
      </AgentClipPlayer>
      {(shared_words_ratio ?? 0) < SAME_WORDS_RATIO && (
        <p className="text-muted text-xs">The clips say different words, which makes the judge less reliable.</p>
      )}
    </div>
  );
}

export function OrderRationales({ comparison: { clip_first, reference_first } }: { comparison: PairwiseComparison }) {
  return (
    <div className="flex flex-col gap-2">
      <Rationale label={`With this call as Clip A, it ${PREFERRED[clip_first.better]}`}>
        {clip_first.rationale}
      </Rationale>
      <Rationale label={`With this call as Clip B, it ${PREFERRED[reference_first.better]}`}>
        {reference_first.rationale}
      </Rationale>
    </div>
  );
}
