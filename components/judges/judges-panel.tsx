"use client";

import { LoaderCircle, RefreshCw } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { Button, LinkButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/requests";
import { useHasRole } from "@/components/ui/user";
import { JUDGE_LABELS } from "@/lib/eval/judges/names";
import type { JudgeName, JudgeSummary } from "@/lib/eval/judges/types";
import type { Report } from "@/lib/eval/report";
import type { Span } from "@/lib/eval/span";
import { judgeCallAction } from "@/lib/features/judges/actions";
import { formatUsd } from "@/lib/providers/prices";
import { formatCount, formatPercent } from "@/lib/shared/format";
import { PairwiseResults, VoiceAuditResult } from "./audio-results";
import { CriterionResults, RuleResults } from "./content-results";
import { type OnPlay, PanelSection } from "./panel-parts";
import { ReferenceMarks } from "./reference-marks";
import { useJudging } from "./use-judging";

interface JudgesPanelProps {
  callId: number;
  report: Report;
  onPlay: OnPlay;
}

function NoProvider() {
  const isAdmin = useHasRole("admin");
  return (
    <PanelSection title="Model judges are off">
      <p className="text-muted">Nothing about this call has gone to a judge. Turning a provider on adds:</p>
      <ul className="flex list-disc flex-col gap-1 pl-4">
        <li>Verdicts on policy, disclosure, facts, tool arguments, escalation and outcome.</li>
        <li>Flags for pacing, pronunciation, affect, voice and distortion, heard against a good clip.</li>
        <li>A 1 to 5 score for the agent's voice, with the phrase at fault.</li>
      </ul>
      {isAdmin ? (
        <LinkButton href="/settings/judges" className="self-start">
          Set up judges
        </LinkButton>
      ) : (
        <p className="text-muted">An admin can turn one on in Settings.</p>
      )}
    </PanelSection>
  );
}

function NotJudgedNotices({ judge, judges }: { judge: JudgeName; judges: JudgeSummary }) {
  return judges.not_judged
    .filter((entry) => entry.judge === judge)
    .map(({ cause, reason }) => (
      <Notice key={reason} tone={cause === "failed" || cause === "budget" ? "warn" : "neutral"}>
        <span className="font-medium">Not judged.</span> {reason}
      </Notice>
    ));
}

function ModelResults({ callId, report, onPlay }: JudgesPanelProps) {
  const { judges } = report;
  const { verdicts, comparisons, voice_audit, order_bias, cost_usd } = judges;
  const hasNotJudged = (judge: JudgeName) => judges.not_judged.some((entry) => entry.judge === judge);
  return (
    <>
      {(verdicts.length > 0 || hasNotJudged("text")) && (
        <PanelSection title={JUDGE_LABELS.text}>
          <NotJudgedNotices judge="text" judges={judges} />
          <CriterionResults report={report} onPlay={onPlay} />
        </PanelSection>
      )}
      <PanelSection
        title={JUDGE_LABELS.pairwise}
        aside={order_bias && <span className="text-muted text-xs">Order bias {formatPercent(order_bias.rate)}</span>}
      >
        <NotJudgedNotices judge="pairwise" judges={judges} />
        <PairwiseResults callId={callId} comparisons={comparisons} onPlay={onPlay} />
        {comparisons.length === 0 && !hasNotJudged("pairwise") && (
          <p className="text-muted">Not compared. When on, it hears flagged calls and a random share of the rest.</p>
        )}
      </PanelSection>
      {(voice_audit || hasNotJudged("voice_audit")) && (
        <PanelSection title={JUDGE_LABELS.voice_audit} aside={<Badge>Advisory</Badge>}>
          <NotJudgedNotices judge="voice_audit" judges={judges} />
          {voice_audit && (
            <VoiceAuditResult callId={callId} audit={voice_audit} dnsmos={report.quality.agent} onPlay={onPlay} />
          )}
        </PanelSection>
      )}
      <p className="text-muted text-xs">
        {formatCount(judges.input_tokens + judges.output_tokens)} tokens ·{" "}
        {cost_usd === null ? "cost unknown" : formatUsd(cost_usd)}
      </p>
    </>
  );
}

function JudgingStatus({ callId, judges }: { callId: number; judges: JudgeSummary }) {
  const { data, error, refetch } = useJudging(callId);
  const judge = useAction(judgeCallAction);
  const renderStartButton = (label: string) => (
    <Button size="sm" icon={RefreshCw} busy={judge.isPending} onClick={() => judge.mutate(callId)}>
      {label}
    </Button>
  );
  if (error) {
    const retry = (
      <Button size="sm" onClick={() => refetch()}>
        Try again
      </Button>
    );
    return (
      <Notice tone="bad" action={retry}>
        {error.message}
      </Notice>
    );
  }
  if (!data) return null;
  if (!data.providerOn) return judges.provider_ran ? null : <NoProvider />;
  if (data.pending) {
    return (
      <p role="status" className="flex items-center gap-2 text-muted">
        <LoaderCircle size={14} className="animate-spin" />
        Waiting for the judges…
      </p>
    );
  }
  if (data.error)
    return (
      <Notice tone="bad" action={renderStartButton("Retry")}>
        Not judged. {data.error}
      </Notice>
    );
  if (!judges.provider_ran)
    return <Notice action={renderStartButton("Judge now")}>No model has judged this call.</Notice>;
  if (judges.not_judged.every(({ cause }) => cause === "not-possible")) return null;
  return <Notice action={renderStartButton("Retry")}>Part of this call was not judged.</Notice>;
}

export function JudgesPanel({ chosenSpan, ...props }: JudgesPanelProps & { chosenSpan: () => Span }) {
  const { callId, report, onPlay } = props;
  return (
    <div className="flex flex-col gap-5 px-4 py-3">
      <RuleResults report={report} onPlay={onPlay} />
      <JudgingStatus callId={callId} judges={report.judges} />
      {report.judges.provider_ran && <ModelResults {...props} />}
      {report.separate_speakers && <ReferenceMarks callId={callId} chosenSpan={chosenSpan} onPlay={onPlay} />}
    </div>
  );
}
