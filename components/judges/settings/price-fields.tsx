import { Plus, Trash2 } from "lucide-react";
import { Button, IconButton } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/form";
import { Card, Section } from "@/components/ui/page";
import { type DraftFieldProps, NumberInput } from "@/components/ui/setting-fields";
import type { ProviderForm } from "@/lib/features/evaluation/provider-settings";
import { findPrice, type Price } from "@/lib/providers/prices";

const COLUMNS = [
  ["text_in", "Text in"],
  ["audio_in", "Audio in"],
  ["out", "Out"],
] as const;

export function PriceFields({ value, onChange }: DraftFieldProps<ProviderForm>) {
  const { prices, gemini, openai } = value;
  const unpriced = [gemini.model, openai.model].find((model) => model && !findPrice(model, prices)) ?? "";
  const addPrice = () =>
    onChange({ prices: [...prices, { model: unpriced, text_in: Number.NaN, audio_in: Number.NaN, out: Number.NaN }] });
  const updatePrice = (row: Price, changes: Partial<Price>) =>
    onChange({ prices: prices.map((other) => (other === row ? { ...other, ...changes } : other)) });
  return (
    <Section
      title="Prices and budget"
      description="US dollars for a million tokens. Check them against your provider's list."
      actions={
        <Button icon={Plus} onClick={addPrice}>
          Add price
        </Button>
      }
    >
      <Card flush>
        <table className="data-table">
          <thead>
            <tr>
              <th>Model</th>
              {COLUMNS.map(([key, label]) => (
                <th key={key} className="w-28">
                  {label}
                </th>
              ))}
              <th className="w-12">
                <span className="sr-only">Remove</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {prices.map((row, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a row's only name is the text being edited
              <tr key={index}>
                <td>
                  <Input
                    aria-label="Priced model"
                    required
                    className="w-full"
                    value={row.model}
                    onChange={({ target }) => updatePrice(row, { model: target.value })}
                  />
                </td>
                {COLUMNS.map(([key, label]) => (
                  <td key={key}>
                    <NumberInput
                      aria-label={`${label}, ${row.model}`}
                      className="w-full"
                      value={row[key]}
                      onChange={(usd) => updatePrice(row, { [key]: usd })}
                    />
                  </td>
                ))}
                <td>
                  <IconButton
                    icon={Trash2}
                    label="Remove this price"
                    onClick={() => onChange({ prices: prices.filter((other) => other !== row) })}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Card>
      <Field
        label="Daily budget (US dollars)"
        hint="A request that could pass it is not sent, and its call is marked as not judged. The day runs on UTC."
      >
        <NumberInput
          className="w-32"
          value={value.daily_budget_usd}
          onChange={(daily_budget_usd) => onChange({ daily_budget_usd })}
        />
      </Field>
    </Section>
  );
}
