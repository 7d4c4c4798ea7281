import type { ReactNode } from "react";
import { NotMeasured } from "@/components/ui/not-measured";

export interface MeasurementRow {
  label: ReactNode;
  key?: string;
  /** Null for what was not measured. */
  values: ReactNode[];
}

/** A table of labeled measurements. */
export function MeasurementTable({
  title,
  columns,
  rows,
  children,
}: {
  title: string;
  columns: string[];
  rows: MeasurementRow[];
  children?: ReactNode;
}) {
  return (
    <section className="border-b px-4 py-3 text-xs">
      <table className="w-full tabular-nums [&_td]:h-6 [&_td]:w-18 [&_td]:whitespace-nowrap [&_td]:pl-2 [&_td]:text-right">
        <thead>
          <tr className="h-6">
            <th className="text-left font-semibold text-sm">{title}</th>
            {columns.map((column) => (
              <th key={column} className="text-right font-normal text-muted">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label, key, values }) => (
            <tr key={key ?? String(label)}>
              <th scope="row" className="text-left font-normal text-muted">
                {label}
              </th>
              {columns.map((column, index) => (
                <td key={column}>{values[index] === null ? <NotMeasured /> : values[index]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {children && <p className="mt-1.5 text-muted">{children}</p>}
    </section>
  );
}
