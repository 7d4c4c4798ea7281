import clsx from "clsx";
import { Card } from "@/components/ui/page";
import type { MachineAgreement } from "@/lib/features/calibration/agreement-metrics";
import { formatCount } from "@/lib/shared/format";
import type { RatingLabel } from "@/lib/stats/rated-items";

const ORDER_BIAS = "order_bias";

const LABEL_NAMES: Record<string, string> = {
  yes: "Yes",
  no: "No",
  worse: "Worse",
  tie: "No difference",
  better: "Better",
  [ORDER_BIAS]: "Changed with order",
};

const getLabelName = (label: RatingLabel) => LABEL_NAMES[label] ?? label;

export function ConfusionMatrix({
  confusion: { labels, counts },
  machine,
}: Pick<MachineAgreement, "confusion"> & { machine: string }) {
  // Only a judge is asked in both orders.
  const columns = labels.filter((label) => label !== ORDER_BIAS);
  return (
    <Card className={columns.length > 3 ? "col-span-3" : "col-span-2"}>
      <table className="w-full table-fixed border-separate border-spacing-1 text-center tabular-nums">
        <caption className="caption-bottom pt-1 text-left text-muted text-xs">
          Items as labelled, unweighted. Agreement is on the diagonal.
        </caption>
        <thead className="text-muted text-xs">
          <tr>
            <th scope="col" className="w-36 text-left font-normal">
              {machine} ↓ People →
            </th>
            {columns.map((label) => (
              <th key={label} scope="col" className="font-medium">
                {getLabelName(label)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {labels.map((row, rowIndex) => (
            <tr key={row}>
              <th scope="row" className="pr-3 text-left font-medium text-muted text-xs">
                {getLabelName(row)}
              </th>
              {columns.map((column) => {
                const count = counts[rowIndex]?.[labels.indexOf(column)] ?? 0;
                const tone = row === column ? "bg-good-soft text-good" : "bg-bad-soft text-bad";
                return (
                  <td
                    key={column}
                    className={clsx("h-9 rounded", count > 0 ? `font-semibold ${tone}` : "bg-canvas text-muted")}
                  >
                    {formatCount(count)}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
