"use client";

import { SaveBar } from "@/components/ui/setting-fields";
import { useDraft } from "@/components/ui/use-draft";
import type { JudgePlan } from "@/lib/eval/judges/settings";
import type { ProviderForm } from "@/lib/features/evaluation/provider-settings";
import { saveJudgesAction } from "@/lib/features/judges/actions";
import { AudioJudgeFields, TextJudgeFields } from "./plan-fields";
import { PriceFields } from "./price-fields";
import { GeminiFields, OpenAiFields } from "./provider-fields";

interface JudgesFormProps {
  providers: ProviderForm;
  plan: JudgePlan;
  keyInEnvironment: boolean;
}

export function JudgesForm({ keyInEnvironment, ...stored }: JudgesFormProps) {
  const { draft, change, onSubmit, saveBar } = useDraft(stored, saveJudgesAction, "Saved");
  const providers = {
    value: draft.providers,
    onChange: (changes: Partial<ProviderForm>) => change({ providers: { ...draft.providers, ...changes } }),
  };
  const plan = {
    value: draft.plan,
    onChange: (changes: Partial<JudgePlan>) => change({ plan: { ...draft.plan, ...changes } }),
  };
  return (
    <form onSubmit={onSubmit} className="flex flex-col gap-8">
      <GeminiFields {...providers} keyInEnvironment={keyInEnvironment} />
      <OpenAiFields {...providers} />
      <TextJudgeFields {...plan} />
      <AudioJudgeFields {...plan} />
      <PriceFields {...providers} />
      <SaveBar {...saveBar} />
    </form>
  );
}
