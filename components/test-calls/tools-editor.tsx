import { Plus, Trash2 } from "lucide-react";
import { Button, IconButton } from "@/components/ui/button";
import { Field, Input, Textarea } from "@/components/ui/form";
import { Card, Section } from "@/components/ui/page";
import type { MockTool } from "@/lib/features/test-calls/live/profile";
import { getErrorMessage } from "@/lib/shared/errors";

/** A tool's form fields, as unparsed strings. */
type ToolDraft = Record<keyof MockTool, string> & { key: number };

const EXAMPLE_TOOL: MockTool = {
  name: "",
  description: "",
  parameters: { type: "object", properties: { last_name: { type: "string" } } },
  result: { found: true },
  latency_ms: 0,
};

export function toToolDraft({ parameters, result, latency_ms, ...tool }: MockTool, key: number): ToolDraft {
  const formatJson = (value: unknown) => JSON.stringify(value, null, 2) ?? "";
  return {
    ...tool,
    key,
    parameters: formatJson(parameters),
    result: formatJson(result),
    latency_ms: String(latency_ms),
  };
}

export function parseToolDraft(draft: ToolDraft): MockTool {
  const parseField = (field: "parameters" | "result") => {
    try {
      return draft[field].trim() ? JSON.parse(draft[field]) : undefined;
    } catch (error) {
      throw new Error(`The JSON for ${draft.name}'s ${field} is not valid: ${getErrorMessage(error)}`);
    }
  };
  const { name, description, latency_ms } = draft;
  return {
    name: name.trim(),
    description,
    parameters: parseField("parameters"),
    result: parseField("result"),
    latency_ms: Number(latency_ms),
  };
}

export function ToolsEditor({ tools, onChange }: { tools: ToolDraft[]; onChange: (tools: ToolDraft[]) => void }) {
  const addTool = () => onChange([...tools, toToolDraft(EXAMPLE_TOOL, (tools.at(-1)?.key ?? 0) + 1)]);
  return (
    <Section
      title="Tools"
      description="Each call of a tool gets its canned result."
      actions={
        <Button icon={Plus} onClick={addTool}>
          Add tool
        </Button>
      }
    >
      {tools.map((tool) => {
        const getFieldProps = (field: keyof MockTool) => ({
          value: tool[field],
          onChange: ({ target }: { target: { value: string } }) =>
            onChange(tools.map((other) => (other === tool ? { ...tool, [field]: target.value } : other))),
        });
        return (
          <Card key={tool.key} className="flex flex-col gap-3">
            <div className="grid grid-cols-[10rem_1fr_6rem_auto] items-end gap-3">
              <Field label="Tool name">
                <Input required placeholder="find_customer" {...getFieldProps("name")} />
              </Field>
              <Field label="Description">
                <Input {...getFieldProps("description")} />
              </Field>
              <Field label="Wait (ms)">
                <Input required type="number" min={0} max={60_000} {...getFieldProps("latency_ms")} />
              </Field>
              <IconButton
                icon={Trash2}
                label="Remove tool"
                onClick={() => onChange(tools.filter((other) => other !== tool))}
              />
            </div>
            <div className="grid grid-cols-2 gap-3">
              <Field label="Parameters (JSON Schema)">
                <Textarea rows={8} spellCheck={false} className="font-mono text-xs" {...getFieldProps("parameters")} />
              </Field>
              <Field label="Result (JSON)">
                <Textarea rows={8} spellCheck={false} className="font-mono text-xs" {...getFieldProps("result")} />
              </Field>
            </div>
          </Card>
        );
      })}
    </Section>
  );
}
