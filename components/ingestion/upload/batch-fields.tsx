"use client";

import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { Field, Input, Select } from "@/components/ui/form";
import { getJson } from "@/components/ui/requests";
import { AGENT_TEXT_ORIGINS, type AgentTextOrigin } from "@/lib/eval/call-log";
import { isNamedSource } from "@/lib/importers/import-options";

const LANGUAGE_CODES =
  `ar bg bn ca cs cy da de el en es et fa fi fil fr gu he hi hr hu id it ja kn ko lt lv ml mr ms nl no
  pa pl pt ro ru sk sl sr sv sw ta te th tr uk ur vi yue zh`.split(/\s+/);

const ORIGIN_NAMES: Record<AgentTextOrigin, string> = {
  generated: "What it meant to say",
  transcribed: "A transcription",
};

/** The controls' values. An absent `language` or `agentTextOrigin` follows the source; an empty one is unset. */
interface BatchForm {
  source: string;
  callerChannel: string;
  language?: string;
  agentTextOrigin?: string;
}

export function useBatchOptions() {
  const [form, setForm] = useState<BatchForm>({ source: "", callerChannel: "" });
  const { data: sources = [], isPending } = useQuery({
    queryKey: ["upload-sources"],
    queryFn: () => getJson("/api/uploads/sources"),
    gcTime: 0,
  });
  const source = isNamedSource(form.source.trim()) ? form.source.trim() : undefined;
  const saved = sources.find((entry) => entry.source === source);
  const options = {
    source,
    callerChannel: form.callerChannel ? Number(form.callerChannel) : undefined,
    language: (form.language ?? saved?.language) || undefined,
    agentTextOrigin: AGENT_TEXT_ORIGINS.find((origin) => origin === (form.agentTextOrigin ?? saved?.agentTextOrigin)),
  };
  const update = (change: Partial<BatchForm>) => setForm({ ...form, ...change });
  return { form, sources, options, savedMapping: saved?.mapping, isPending, update };
}

export function BatchFields({ form, sources, options, update }: ReturnType<typeof useBatchOptions>) {
  const listId = useId();
  const languageNames = new Intl.DisplayNames("en", { type: "language" });
  const languages = [...new Set([...LANGUAGE_CODES, options.language ?? "en"])]
    .map((code) => ({ code, name: languageNames.of(code) ?? code }))
    .sort((a, b) => a.name.localeCompare(b.name));
  return (
    <div className="grid shrink-0 grid-cols-2 gap-x-3 gap-y-1.5 md:grid-cols-4">
      <Field label="Source">
        <Input
          list={listId}
          placeholder="Name, to save choices"
          maxLength={200}
          value={form.source}
          onChange={({ target }) => update({ source: target.value })}
        />
      </Field>
      <Field label="Caller's channel">
        <Select value={form.callerChannel} onChange={({ target }) => update({ callerChannel: target.value })}>
          <option value="">Detect automatically</option>
          <option value="0">Left</option>
          <option value="1">Right</option>
        </Select>
      </Field>
      <Field label="Language">
        <Select value={options.language ?? ""} onChange={({ target }) => update({ language: target.value })}>
          <option value="">From the log</option>
          {languages.map(({ code, name }) => (
            <option key={code} value={code}>
              {name}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="The agent's lines are">
        <Select
          value={options.agentTextOrigin ?? ""}
          onChange={({ target }) => update({ agentTextOrigin: target.value })}
        >
          <option value="">Unknown</option>
          {AGENT_TEXT_ORIGINS.map((origin) => (
            <option key={origin} value={origin}>
              {ORIGIN_NAMES[origin]}
            </option>
          ))}
        </Select>
      </Field>
      {options.source && (
        <p className="wrap-anywhere col-span-full text-muted text-xs">
          The speakers, language and agent's lines will be saved for “{options.source}”.
        </p>
      )}
      <datalist id={listId}>
        {sources.map(({ source }) => (
          <option key={source} value={source} />
        ))}
      </datalist>
    </div>
  );
}
